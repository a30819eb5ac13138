package dev.nearbench.internal;

import dev.nearbench.Metric;

/** What every index over points knows of itself. */
public class CheckedIndex {
  protected final Lifetime backend;
  protected final Lifetime lifetime;
  private final int size;
  private final int dim;
  private final Metric metric;
  private final Runnable release;

  protected CheckedIndex(Lifetime backend, int size, int dim, Metric metric, Runnable release) {
    this.backend = backend;
    this.lifetime = backend.child("index");
    this.size = size;
    this.dim = dim;
    this.metric = metric;
    this.release = release;
  }

  /** Makes another view of an index. Closing either closes both. */
  protected CheckedIndex(CheckedIndex same) {
    backend = same.backend;
    lifetime = same.lifetime;
    size = same.size;
    dim = same.dim;
    metric = same.metric;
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

  protected void checkDim(String argument, int theirs) {
    if (theirs != dim) {
      throw new IllegalArgumentException(
          argument + " have dimension " + theirs + " but the data has dimension " + dim);
    }
  }
}
