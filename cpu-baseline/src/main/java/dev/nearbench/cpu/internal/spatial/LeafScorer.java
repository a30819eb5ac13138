package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.knn.Tiles;
import java.util.Arrays;

/**
 * The inner loops of the tree searches, which score a query against a group of points or sibling
 * boxes. This is plain Java; {@link VectorLeafScorer} overrides it with SIMD.
 */
class LeafScorer {
  /** The number of rows that are scored at once. */
  static final int GROUP = 16;

  /** The length of the scratch array of a sort. */
  static final int SORT_SCRATCH = 32 * GROUP;

  /** Holds the fastest implementation that this JVM can run. */
  static final class Best {
    static final LeafScorer INSTANCE = Tiles.simd() ? VectorLeafScorer.create() : new LeafScorer();

    private Best() {}
  }

  /**
   * Scores the group of rows from {@code first} on into {@code query.scores}, and returns a bit
   * mask of those with at most {@code maxScore}.
   */
  int within(QueryBox query, ColumnarRows rows, int first, float maxScore) {
    int mask = 0;
    for (int lane = 0; lane < Math.min(GROUP, rows.count() - first); lane++) {
      query.scores[lane] = query.score(rows, first + lane);
      mask |= query.scores[lane] <= maxScore ? 1 << lane : 0;
    }
    return mask;
  }

  /** Writes a point's squared distances to some rows. It may write on to the end of a group. */
  void squaredDistances(float[] point, ColumnarRows rows, int first, int end, float[] out, int at) {
    for (int row = first; row < end; row++) {
      float score = 0;
      for (int axis = 0; axis < rows.dim; axis++) {
        float gap = rows.columns[axis][row] - point[axis];
        score = Math.fma(gap, gap, score);
      }
      out[at + row - first] = score;
    }
  }

  /** Sorts distinct, non-negative keys. The array needs a group's padding after them. */
  void sort(long[] keys, int count, long[] scratch) {
    Arrays.sort(keys, 0, count);
  }
}
