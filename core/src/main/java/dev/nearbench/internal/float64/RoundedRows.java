package dev.nearbench.internal.float64;

import dev.nearbench.Metric;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.BiFunction;

/**
 * Prepared float64 rows, and how they are rounded for an engine.
 *
 * @param rows owned by this, in the store's memory
 */
public record RoundedRows(
    Float64Store store, Float64Metric metric, RowSource rows, Rounding rounding, ErrorBound bound) {
  /** Prepares and copies a user's data. */
  public static RoundedRows of(Float64Store store, Metric metric, RowSource data) {
    Float64Metric precise = new Float64Metric(metric, data.dim());
    return of(store, precise, precise.prepare(store.workers(), data, "data"));
  }

  /** Copies prepared rows, and chooses their rounding. */
  public static RoundedRows of(Float64Store store, Float64Metric metric, RowSource prepared) {
    if (Score.of(metric.metric()).isDistance()) {
      return of(store, metric, prepared, Rounding.aboutMedian(prepared, metric));
    }
    // Products change with the origin, so they are only scaled.
    double longest = longestRow(store.workers(), prepared);
    Rounding rounding = Rounding.about(new double[prepared.dim()], longest, metric);
    return new RoundedRows(
        store,
        metric,
        store.copy(prepared),
        rounding,
        ErrorBound.ofProduct(rounding, longest * rounding.scale()));
  }

  /** Copies prepared rows, for a metric that is a distance. */
  public static RoundedRows of(
      Float64Store store, Float64Metric metric, RowSource prepared, Rounding rounding) {
    return new RoundedRows(
        store, metric, store.copy(prepared), rounding, ErrorBound.ofDistance(metric, rounding));
  }

  public Workers workers() {
    return store.workers();
  }

  public int size() {
    return rows.count();
  }

  /** Builds an engine on the rounded rows. If that fails, these rows are released. */
  public <E> E build(BiFunction<RowSource, Metric, E> builder) {
    boolean built = false;
    try {
      RowSource rounded = store.round(rows, rounding, metric);
      try {
        E engine = builder.apply(rounded, metric.engineMetric());
        built = true;
        return engine;
      } finally {
        rounded.release();
      }
    } finally {
      if (!built) {
        release();
      }
    }
  }

  /** Checks and rounds prepared queries on the host. */
  public HeapRows round(RowSource queries) {
    return rounding.apply(workers(), queries, metric.limit(), "queries");
  }

  /** Returns the slack of a prepared query, as {@link ErrorBound} defines it. */
  public double slack(double[] queries, int query) {
    return bound.slack(rounding.norm(queries, query * metric.width()));
  }

  public void release() {
    rows.release();
  }

  /** Returns an upper bound on the rows' lengths, which covers those whose squares vanish. */
  private static double longestRow(Workers workers, RowSource rows) {
    double[] values = rows.doubles();
    int dim = rows.dim();
    double[] origin = new double[dim];
    DoubleAccumulator squared = new DoubleAccumulator(Math::max, 0);
    workers.forRanges(
        rows.count(),
        dim,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            squared.accumulate(Float64Scores.squaredL2(values, row * dim, origin, 0, dim));
          }
        });
    return Math.sqrt(squared.get() + dim * Double.MIN_VALUE);
  }
}
