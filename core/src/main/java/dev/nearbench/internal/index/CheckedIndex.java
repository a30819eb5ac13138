package dev.nearbench.internal.index;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.function.Function;

/**
 * What every index over points keeps beside its engine: its shape, metric, metadata and lifetime.
 */
public class CheckedIndex {
  protected final Lifetime backend;
  protected final Lifetime lifetime;
  protected final RowMetadata metadata;
  private final int size;
  private final int dim;
  private final Metric metric;
  private final Runnable release;

  /**
   * Makes the state of a new index.
   *
   * @param release frees the engine
   */
  public CheckedIndex(
      Lifetime backend, int size, int dim, Metric metric, RowMetadata metadata, Runnable release) {
    this.backend = backend;
    this.lifetime = backend.child("index");
    this.size = size;
    this.dim = dim;
    this.metric = metric;
    this.metadata = metadata;
    this.release = release;
  }

  /** Makes another view of an index. Closing either closes both. */
  protected CheckedIndex(CheckedIndex same) {
    backend = same.backend;
    lifetime = same.lifetime;
    size = same.size;
    dim = same.dim;
    metric = same.metric;
    metadata = same.metadata;
    release = same.release;
  }

  public int size() {
    return size;
  }

  public int dim() {
    return dim;
  }

  public Metric metric() {
    return metric;
  }

  public void close() {
    lifetime.close(release);
  }

  protected void checkDim(String argument, int actual) {
    if (actual != dim) {
      throw new IllegalArgumentException(
          argument + " have dimension " + actual + " but the data has dimension " + dim);
    }
  }

  /** Runs a search of the engine while the index is open. */
  protected <T> T withQueries(Points queries, Function<RowSource, T> search) {
    RowSource rows = SourcePoints.of(queries).rowsOn(backend);
    return lifetime.use(() -> search.apply(rows));
  }
}
