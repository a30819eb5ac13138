package dev.nearbench.internal.kmeans;

import dev.nearbench.Metric;
import dev.nearbench.internal.rows.RowSource;

/**
 * A backend's side of k-means: prepared rows in its memory, and their latest partition by the
 * nearest centre in L2. That puts the rows in an <em>order</em>, by cluster and then by id, whose
 * places are called positions. Every backend gives the same bits.
 */
public interface Partitioner extends AutoCloseable {
  /** Scores are summed at this scale, so that the sum of a piece cannot overflow. */
  float SCORE_SCALE = 1f / Lloyd.MAX_PIECE;

  /** Checks and prepares rows. The result may read the caller's array until it is closed. */
  @FunctionalInterface
  interface Factory {
    Partitioner of(RowSource rows, Metric metric);
  }

  /**
   * A partition.
   *
   * @param starts the first position of each cluster, and then the number of rows
   * @param changed whether any row's cluster differs from the partition before
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Partition(int[] starts, boolean changed) {
    public int size(int cluster) {
      return starts[cluster + 1] - starts[cluster];
    }
  }

  /** Returns whether a k-d tree finds the nearest of some centres sooner than brute force. */
  static boolean suitsTree(int centres, int dim) {
    return dim <= 6 && centres >= 16 << dim;
  }

  /** Returns the prepared rows, which last until this is closed. */
  RowSource rows();

  /** Returns a partitioner of some of the rows, whose ids ascend. */
  Partitioner select(int[] ids);

  /** Returns a partitioner of these rows and then more, which it checks and prepares. */
  Partitioner followedBy(RowSource more);

  Partition assign(float[] centres);

  /** Returns each row's cluster. */
  int[] labels();

  /** Returns the ids at some positions. */
  int[] idsAt(int[] positions);

  /**
   * Returns {@code dim + 1} float32 sums for each piece of the order, taken in that order: on each
   * axis that of row minus centre, and then that of the scores times {@link #SCORE_SCALE}.
   *
   * @param bounds the first position of each piece, and then the number of rows. A piece is not
   *     empty, and lies within one cluster
   */
  float[] sums(int[] bounds, float[] centres);

  @Override
  void close();
}
