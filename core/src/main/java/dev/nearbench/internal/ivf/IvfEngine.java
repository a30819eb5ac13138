package dev.nearbench.internal.ivf;

import dev.nearbench.Metric;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;

/** A backend's side of an inverted file. */
public interface IvfEngine {
  /**
   * How some rows are put in lists.
   *
   * @param ofRows the list of each row. Without it, a row joins its nearest centre in L2
   * @param wholeStarts if the rows are a shard, the first position of each list in the whole index,
   *     and then its size. A search then probes as the whole index would, and fills a short row
   *     with keys of no finite score
   * @param rowsStayOnHost whether a device is to keep only what its scan needs, and fetch the rows
   *     that it scores. They are immutable
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Lists(
      float[] centres,
      Optional<int[]> ofRows,
      Optional<int[]> wholeStarts,
      boolean rowsStayOnHost) {}

  /** Builds the lists. */
  @FunctionalInterface
  interface Factory {
    IvfEngine of(RowSource data, Metric metric, Lists lists);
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
