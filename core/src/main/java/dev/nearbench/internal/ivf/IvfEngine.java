package dev.nearbench.internal.ivf;

import dev.nearbench.Metric;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;

/** A backend's side of an inverted file. */
public interface IvfEngine {
  /** Builds the lists. */
  @FunctionalInterface
  interface Factory {
    /** Without {@code lists}, which has one for each row, a row joins its nearest centre in L2. */
    IvfEngine of(RowSource data, Metric metric, float[] centres, Optional<int[]> lists);
  }

  /**
   * Returns a view as a kNN engine. A query probes the lists whose centres score best, the lower
   * first among equals: so many, and more until they hold k points. Releasing any view frees the
   * index.
   *
   * @param probes from 1 to the number of lists
   */
  KnnEngine probing(int probes);

  /** Returns the list of each row. */
  int[] lists();
}
