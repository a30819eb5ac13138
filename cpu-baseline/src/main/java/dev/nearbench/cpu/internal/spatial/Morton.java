package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.Workers;
import java.util.Arrays;

/** Morton codes, and the orders that they give. */
public final class Morton {
  /** With fewer queries, sorting them costs more than it saves. */
  private static final int MIN_SORTED = 1024;

  private final int dim;
  private final float[] origin;
  private final float scale;
  private final float top;

  /** For each byte value, its bits spread {@code dim} places apart. */
  private final long[] spread = new long[256];

  /** A coordinate's cell is its distance from the origin times the scale, from 0 to {@code top}. */
  public Morton(int dim, float[] origin, float scale, float top) {
    this.dim = dim;
    this.origin = origin;
    this.scale = scale;
    this.top = top;
    for (int bits = 1; bits < spread.length; bits++) {
      spread[bits] = spread[bits >> 1] << dim | (bits & 1);
    }
  }

  /** Returns the code of a point whose cells are all shifted, as a signed key of the same order. */
  public long code(float[] coordinates, int at, int shift) {
    long code = 0;
    for (int axis = 0; axis < dim; axis++) {
      int cell = (int) ((coordinates[at + axis] - origin[axis]) * scale);
      cell = Math.max(0, Math.min(cell, (int) top)) + shift;
      for (int place = axis; cell != 0; cell >>>= Byte.SIZE, place += Byte.SIZE * dim) {
        code |= spread[cell & 0xff] << place;
      }
    }
    return code ^ Long.MIN_VALUE;
  }

  /** Returns the lowest and then the highest of each of the rows' {@code width} values. */
  public static float[] bounds(Workers workers, float[] rows, int width) {
    float[] bounds = new float[2 * width];
    Arrays.fill(bounds, 0, width, Float.POSITIVE_INFINITY);
    Arrays.fill(bounds, width, 2 * width, Float.NEGATIVE_INFINITY);
    workers.forRanges(
        rows.length / width,
        width,
        (first, end) -> {
          for (int axis = 0; axis < width; axis++) {
            float min = Float.POSITIVE_INFINITY;
            float max = Float.NEGATIVE_INFINITY;
            for (int row = first; row < end; row++) {
              float value = rows[row * width + axis];
              min = value < min ? value : min;
              max = value > max ? value : max;
            }
            synchronized (bounds) {
              bounds[axis] = Math.min(bounds[axis], min);
              bounds[width + axis] = Math.max(bounds[width + axis], max);
            }
          }
        });
    return bounds;
  }

  /** Returns the queries in an order that keeps neighbours together, and their nodes in cache. */
  static int[] order(Workers workers, float[] queries, int dim, int width) {
    int[] order = RowOrder.identity(workers, queries.length / width);
    if (order.length >= MIN_SORTED) {
      float[] bounds = bounds(workers, queries, width);
      float extent = 0;
      for (int axis = 0; axis < dim; axis++) {
        extent = Math.max(extent, bounds[width + axis] - bounds[axis]);
      }
      float top = (1 << Math.min(24, 32 / dim)) - 1;
      Morton grid = new Morton(dim, bounds, top / extent, top);
      RowOrder.byInts(workers, order, place -> (int) grid.code(queries, place * width, 0));
    }
    return order;
  }
}
