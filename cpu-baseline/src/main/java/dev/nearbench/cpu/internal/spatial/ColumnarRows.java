package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.Workers;

/**
 * Points or boxes in the order of an index, with the caller's ids. They are stored as a structure
 * of arrays, so that {@link LeafScorer} can score any group of consecutive rows at once.
 */
public final class ColumnarRows {
  /**
   * One column for each coordinate of a point, or of a box's lower and then its upper corner. Each
   * has a group's padding at its end.
   */
  final float[][] columns;

  final int[] ids;
  final int dim;

  ColumnarRows(int[] ids, int dim, int width) {
    this(new float[width][Math.addExact(ids.length, LeafScorer.GROUP)], ids, dim);
  }

  private ColumnarRows(float[][] columns, int[] ids, int dim) {
    this.columns = columns;
    this.ids = ids;
    this.dim = dim;
  }

  /** Copies rows of {@code width} values in an order, which it keeps as their ids. */
  public static ColumnarRows gather(
      Workers workers, float[] from, int dim, int width, int[] order) {
    ColumnarRows rows = new ColumnarRows(order, dim, width);
    workers.forRanges(
        order.length,
        width,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            for (int value = 0; value < width; value++) {
              rows.columns[value][row] = from[order[row] * width + value];
            }
          }
        });
    return rows;
  }

  public int count() {
    return ids.length;
  }

  public int id(int row) {
    return ids[row];
  }

  /** Returns the same rows under other ids. */
  public ColumnarRows withIds(int[] others) {
    return new ColumnarRows(columns, others, dim);
  }

  /** Returns a point's coordinate, or a box's lower side. */
  public float coordinate(int row, int axis) {
    return columns[axis][row];
  }

  public float centre(int row, int axis) {
    return columns[axis][row] / 2 + upper(axis)[row] / 2;
  }

  /** Returns whether a box has no extent. */
  boolean isPoint(int row) {
    boolean point = true;
    for (int axis = 0; axis < dim; axis++) {
      point &= columns[axis][row] == upper(axis)[row];
    }
    return point;
  }

  /** Returns the column of upper sides, which for points are the coordinates. */
  float[] upper(int axis) {
    return columns[columns.length - dim + axis];
  }

  /** Sets a row to the bounding box of some others, with the smallest of their ids. */
  void enclose(int row, ColumnarRows inner, int first, int end) {
    for (int axis = 0; axis < dim; axis++) {
      float min = Float.POSITIVE_INFINITY;
      float max = Float.NEGATIVE_INFINITY;
      for (int at = first; at < end; at++) {
        min = Math.min(min, inner.columns[axis][at]);
        max = Math.max(max, inner.upper(axis)[at]);
      }
      columns[axis][row] = min;
      upper(axis)[row] = max;
    }
    ids[row] = Integer.MAX_VALUE;
    for (int at = first; at < end; at++) {
      ids[row] = Math.min(ids[row], inner.ids[at]);
    }
  }

  /** Returns the values in the caller's order. */
  float[] toRowMajor() {
    float[] original = new float[ids.length * columns.length];
    for (int row = 0; row < ids.length; row++) {
      for (int value = 0; value < columns.length; value++) {
        original[ids[row] * columns.length + value] = columns[value][row];
      }
    }
    return original;
  }
}
