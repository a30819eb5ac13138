package dev.nearbench.io.internal.read;

import java.util.BitSet;
import java.util.List;

/**
 * Finds the unnamed columns of text that count up through the whole file: whole numbers that always
 * rise, and by less than 2 on average. Such a column is as likely an id as a coordinate.
 */
final class CounterDetector {
  /** Fewer rows count up by chance, or because they were typed as an example. */
  private static final int MIN_ROWS = 24;

  private final int[] chosen;
  private final BitSet counting = new BitSet();
  private double[] first = {};
  private double[] previous = {};
  private long rows;

  /** Watches the axes whose column has no name, or only the number that pandas gives it. */
  CounterDetector(List<String> names, int[] chosen) {
    this.chosen = chosen;
    for (int axis = 0; axis < chosen.length; axis++) {
      counting.set(axis, names.get(chosen[axis]).matches("\\d*"));
    }
  }

  void add(double[] point) {
    if (rows++ == 0) {
      first = point.clone();
      previous = point.clone();
      return;
    }
    for (int axis = counting.nextSetBit(0); axis >= 0; axis = counting.nextSetBit(axis + 1)) {
      counting.set(axis, point[axis] > previous[axis] && point[axis] == Math.rint(point[axis]));
      previous[axis] = point[axis];
    }
  }

  /** Returns the columns that counted up, from 0. */
  List<Integer> counters() {
    return counting.stream()
        .filter(axis -> rows >= MIN_ROWS && previous[axis] - first[axis] < 2 * (rows - 1))
        .mapToObj(axis -> chosen[axis])
        .toList();
  }
}
