package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;
import java.util.stream.IntStream;

/** The bounding box of some points. The box of no points has no axes. */
record Box(double[] low, double[] high) implements Serializable {
  static final Box EMPTY = new Box(new double[0], new double[0]);

  static Box around(Rows rows) {
    if (rows.size() == 0) {
      return EMPTY;
    }
    double[] first = rows.pick(0).coordinates().doubles();
    Box box = new Box(first, first.clone());
    for (int row = 1; row < rows.size(); row++) {
      for (int axis = 0; axis < rows.dim(); axis++) {
        box.stretch(axis, rows.at(row, axis), rows.at(row, axis));
      }
    }
    return box;
  }

  boolean isEmpty() {
    return low.length == 0;
  }

  Box with(Box other) {
    if (isEmpty()) {
      return other;
    }
    Box both = new Box(low.clone(), high.clone());
    for (int axis = 0; axis < other.low.length; axis++) {
      both.stretch(axis, other.low[axis], other.high[axis]);
    }
    return both;
  }

  /** Returns how far a coordinate lies outside, which is not positive if it lies inside. */
  double gap(int axis, double coordinate) {
    return Math.max(low[axis] - coordinate, coordinate - high[axis]);
  }

  /** Returns how far a coordinate lies from the farther side. */
  double farGap(int axis, double coordinate) {
    return Math.max(coordinate - low[axis], high[axis] - coordinate);
  }

  private double side(int axis) {
    return high[axis] - low[axis];
  }

  int widestAxis() {
    return IntStream.range(0, low.length)
        .reduce(0, (widest, axis) -> side(axis) > side(widest) ? axis : widest);
  }

  private void stretch(int axis, double from, double to) {
    low[axis] = Math.min(low[axis], from);
    high[axis] = Math.max(high[axis], to);
  }
}
