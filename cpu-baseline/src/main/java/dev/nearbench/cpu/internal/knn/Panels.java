package dev.nearbench.cpu.internal.knn;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.IntUnaryOperator;

/**
 * Points interleaved in panels of {@code width}. With a width of 4, in three dimensions:
 *
 * <pre>
 * |------------- panel 0 -------------|------------- panel 1 -------------|
 *  x0 x1 x2 x3 y0 y1 y2 y3 z0 z1 z2 z3 x4 x5 x6 x7 y4 y5 y6 y7 z4 z5 z6 z7
 * </pre>
 *
 * <p>One vector load gives the same axis of several points. Each lane therefore sums its own pair
 * in ascending order of axis, as {@code Metric} requires. The last panel is padded with copies of
 * the last point.
 */
public final class Panels {
  final float[] values;
  final int count;
  final int dim;
  final int width;

  Panels(int count, int dim, int width) {
    long length = (count + width - 1L) / width * width * dim;
    if (length > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          count
              + " points of dimension "
              + dim
              + " do not fit a Java array once padded; split them");
    }
    this.values = new float[(int) length];
    this.count = count;
    this.dim = dim;
    this.width = width;
  }

  /** Interleaves {@code count} rows from row {@code first} on, on the calling thread. */
  static Panels of(float[] rows, int first, int count, int dim, int width) {
    Panels panels = new Panels(count, dim, width);
    panels.fill(rows, point -> first + point, 0, panels.panelCount());
    return panels;
  }

  static Panels of(Workers workers, float[] rows, int dim, int width) {
    Panels panels = new Panels(rows.length / dim, dim, width);
    workers.forRanges(
        panels.panelCount(),
        (long) width * dim,
        (first, end) -> panels.fill(rows, point -> point, first, end));
    return panels;
  }

  /** Interleaves the rows that an order names. */
  static Panels of(Workers workers, float[] rows, int[] order, int dim, int width) {
    Panels panels = new Panels(order.length, dim, width);
    workers.forRanges(
        panels.panelCount(),
        (long) width * dim,
        (first, end) -> panels.fill(rows, point -> order[point], first, end));
    return panels;
  }

  int panelCount() {
    return values.length / dim / width;
  }

  /** Returns how many points, in whole panels, stay in the first-level cache. */
  int cachedPoints() {
    return Sizes.clamp(4096L / dim / width, 1, 512 / width) * width;
  }

  float get(int point, int axis) {
    return values[(point / width * dim + axis) * width + point % width];
  }

  /** Returns a view of the points, which are prepared. */
  RowSource asRows() {
    return new RowSource() {
      @Override
      public long size() {
        return count;
      }

      @Override
      public int dim() {
        return dim;
      }

      @Override
      public boolean prepared() {
        return true;
      }

      @Override
      public void read(long first, int rows, float[] target, int offset) {
        for (int row = 0; row < rows; row++) {
          for (int axis = 0; axis < dim; axis++) {
            target[offset + row * dim + axis] = get((int) first + row, axis);
          }
        }
      }
    };
  }

  /** Copies into some panels the row that {@code rowOf} gives for each point. */
  void fill(float[] rows, IntUnaryOperator rowOf, int firstPanel, int endPanel) {
    for (int point = firstPanel * width; point < endPanel * width; point++) {
      int from = rowOf.applyAsInt(Math.min(point, count - 1)) * dim;
      int to = point / width * width * dim + point % width;
      for (int axis = 0; axis < dim; axis++) {
        values[to + axis * width] = rows[from + axis];
      }
    }
  }
}
