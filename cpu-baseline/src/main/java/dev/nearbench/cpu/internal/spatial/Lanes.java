package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.knn.Tiles;
import java.util.Arrays;

/** The inner loops of the low-dimensional searches, in plain Java. {@link VectorLanes} has SIMD. */
class Lanes {
  /** The rows that are scored at once. */
  static final int RUN = 16;

  /** The length of the scratch array of a sort. */
  static final int SORT_SCRATCH = 32 * RUN;

  /** Holds the fastest lanes that this JVM has. */
  static final class Best {
    static final Lanes LANES = Tiles.simd() ? VectorLanes.create() : new Lanes();

    private Best() {}
  }

  /** Scores the run from {@code first} on, and returns a bit for each row with at most a score. */
  int within(Probe probe, Rows rows, int first, float most) {
    int lanes = 0;
    for (int lane = 0; lane < Math.min(RUN, rows.count() - first); lane++) {
      probe.scores[lane] = probe.score(rows, first + lane);
      lanes |= probe.scores[lane] <= most ? 1 << lane : 0;
    }
    return lanes;
  }

  /** Writes a point's L2 scores to some rows, and perhaps on to a whole number of runs. */
  void squares(float[] point, Rows rows, int first, int end, float[] out, int at) {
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
