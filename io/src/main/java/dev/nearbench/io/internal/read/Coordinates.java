package dev.nearbench.io.internal.read;

import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Gathers a file's chosen values as float32, and measures what that rounding costs. */
final class Coordinates {
  /** Chunks of this size are small enough for the garbage collector to move. */
  private static final int CHUNK_BITS = 16;

  private static final int CHUNK = 1 << CHUNK_BITS;

  private final int[] chosen;
  private final double[] origin;
  private final double[] lows;
  private final double[] highs;
  private final List<float[]> chunks = new ArrayList<>();
  private float @Nullable [] reserved;
  private long rows;
  private double rounding;

  Coordinates(int[] chosen, Origin origin) {
    this.chosen = chosen;
    this.origin = origin.forDim(chosen.length);
    lows = new double[chosen.length];
    highs = new double[chosen.length];
    Arrays.fill(lows, Double.POSITIVE_INFINITY);
    Arrays.fill(highs, Double.NEGATIVE_INFINITY);
  }

  /** Returns the column of each axis. */
  int[] chosen() {
    return chosen;
  }

  /** Allocates room for a known number of rows, which may then be put in any order. */
  Coordinates reserve(long count) {
    check(count, 1);
    reserved = new float[(int) count * chosen.length];
    return this;
  }

  /** Takes the chosen values of a row that has all the columns. */
  void put(long row, IntToDoubleFunction columns) {
    for (int axis = 0; axis < chosen.length; axis++) {
      put(row, axis, columns.applyAsDouble(chosen[axis]));
    }
  }

  void put(long row, int axis, double value) {
    double moved = value - origin[axis];
    float rounded = (float) moved;
    if (!Float.isFinite(rounded)) {
      throw new IllegalArgumentException(
          "row "
              + row
              + " (from 0), column "
              + (chosen[axis] + 1)
              + " is "
              + value
              + "; coordinates must be finite float32 numbers");
    }
    lows[axis] = value < lows[axis] ? value : lows[axis];
    highs[axis] = value > highs[axis] ? value : highs[axis];
    double error = Math.abs(moved - rounded);
    rounding = error > rounding ? error : rounding;
    rows = Math.max(rows, row + 1);
    long at = row * chosen.length + axis;
    if (reserved != null) {
      reserved[(int) at] = rounded;
      return;
    }
    if (at >> CHUNK_BITS == chunks.size()) {
      check(row + 1, 2);
      chunks.add(new float[CHUNK]);
    }
    chunks.get((int) (at >> CHUNK_BITS))[(int) at % CHUNK] = rounded;
  }

  PointFile finish(List<String> names) {
    float[] all = reserved;
    if (all == null) {
      check(rows, 2);
      all = new float[(int) rows * chosen.length];
      for (int chunk = 0; chunk < chunks.size(); chunk++) {
        System.arraycopy(
            chunks.get(chunk), 0, all, chunk * CHUNK, Math.min(CHUNK, all.length - chunk * CHUNK));
      }
    }
    return new PointFile(
        Points.of(all, chosen.length), names, new Origin.Extent(lows, highs), rounding);
  }

  private void check(long count, int copies) {
    if (count > Checks.MAX_ARRAY / chosen.length) {
      throw new IllegalArgumentException(
          "it has more than "
              + Checks.MAX_ARRAY
              + " coordinates; split it, or choose fewer with --columns");
    }
    Heap.check("its points", (double) count * chosen.length * Float.BYTES * copies, "");
  }
}
