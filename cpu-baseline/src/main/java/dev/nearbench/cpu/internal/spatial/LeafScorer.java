package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.knn.Tiles;
import java.util.Arrays;

/**
 * The inner loops of the low-dimensional searches, in plain Java. {@link VectorLeafScorer} has
 * SIMD.
 */
class LeafScorer {
  /** The rows that are scored at once. */
  static final int GROUP = 16;

  /** The length of the scratch array of a sort. */
  static final int SORT_SCRATCH = 32 * GROUP;

  /** Holds the fastest lanes that this JVM has. */
  static final class Best {
    static final LeafScorer INSTANCE = Tiles.simd() ? VectorLeafScorer.create() : new LeafScorer();

    private Best() {}
  }

  /** Scores the run from {@code first} on, and returns a bit for each row with at most a score. */
  int within(QueryBox query, ColumnarRows rows, int first, float maxScore) {
    int mask = 0;
    for (int lane = 0; lane < Math.min(GROUP, rows.count() - first); lane++) {
      query.scores[lane] = query.score(rows, first + lane);
      mask |= query.scores[lane] <= maxScore ? 1 << lane : 0;
    }
    return mask;
  }

  /** Writes a point's L2 scores to some rows, and perhaps on to a whole number of runs. */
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

  /**
   * Sorts {@code count} distinct keys that are not negative. The array has a run's room after them.
   */
  void sort(long[] keys, int count, long[] scratch) {
    Arrays.sort(keys, 0, count);
  }
}
