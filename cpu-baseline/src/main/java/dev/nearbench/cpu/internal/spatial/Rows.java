package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.Workers;
/** Points or boxes in the order of an index, with the ids that the caller knows them by. */
public final class Rows {
  final float[] values;
  final int[] ids;
  final int dim;

  /** The values of a row: {@code dim} for a point, and twice that for a box. */
  final int width;

  private Rows(float[] values, int[] ids, int dim, int width) {
    this.values = values;
    this.ids = ids;
    this.dim = dim;
    this.width = width;
  }

  /** Copies rows of {@code width} values in an order, which it keeps as their ids. */
  public static Rows gather(Workers workers, float[] from, int dim, int width, int[] order) {
    float[] values = new float[order.length * width];
    workers.forRanges(
        order.length,
        width,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            System.arraycopy(from, order[row] * width, values, row * width, width);
          }
        });
    return new Rows(values, order, dim, width);
  }

  public int count() {
    return ids.length;
  }

  public int id(int row) {
    return ids[row];
  }

  public float coordinate(int row, int axis) {
    return values[row * width + axis];
  }

  /** Returns the values in the caller's order. */
  float[] unsorted() {
    float[] original = new float[values.length];
    for (int row = 0; row < ids.length; row++) {
      System.arraycopy(values, row * width, original, ids[row] * width, width);
    }
    return original;
  }
}
