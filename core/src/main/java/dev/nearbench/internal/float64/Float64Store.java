package dev.nearbench.internal.float64;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;

/** Where a backend keeps float64 rows and rounds them. By default that is the Java heap. */
public class Float64Store {
  private final Workers workers;

  public Float64Store(Workers workers) {
    this.workers = workers;
  }

  /** Returns the threads for the steps that run on the host. */
  public final Workers workers() {
    return workers;
  }

  /** Returns a copy of float64 rows, which the caller must release. */
  public RowSource copy(RowSource rows) {
    return new DoubleRows(rows.doubles().clone(), rows.dim(), rows.prepared());
  }

  /** Checks and rounds data that {@link #copy} returned. The caller must release the result. */
  public RowSource round(RowSource data, Rounding rounding, Float64Metric metric) {
    return rounding.apply(workers, data, metric.limit(), "data");
  }
}
