package dev.nearbench.conformance.internal.shifted;

import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Shifted sorting as docs/shifted-sort.md defines it, by comparisons in place of codes. */
final class ShiftedModel {
  private final int dim;
  private final int bits;
  private final int shifts;
  private final float[] low;
  private final float scale;
  private final float[] data;
  private final List<List<Integer>> orders = new ArrayList<>();

  ShiftedModel(Points points, int shifts) {
    this.shifts = shifts;
    dim = points.dim();
    bits = Math.min(31, 64 / dim);
    data = points.toArray();
    low = new float[dim];
    double extent = 0;
    for (int axis = 0; axis < dim; axis++) {
      int column = axis;
      double[] sorted =
          IntStream.range(0, points.size())
              .mapToDouble(row -> data[row * dim + column])
              .sorted()
              .toArray();
      low[axis] = (float) sorted[0];
      extent = Math.max(extent, sorted[sorted.length - 1] - sorted[0]);
    }
    scale = (float) Math.min(Math.scalb(0.75, bits) / extent, Float.MAX_VALUE);
    while (orders.size() < shifts) {
      int round = orders.size();
      orders.add(
          IntStream.range(0, points.size())
              .boxed()
              .sorted((a, b) -> compare(data, a, b, round))
              .toList());
    }
  }

  /** Returns the ids of the k best of each query's candidates. */
  int[] search(Points queries, int k, Distances pairs) {
    float[] rows = queries.toArray();
    return IntStream.range(0, queries.size())
        .flatMap(
            query ->
                IntStream.range(0, shifts)
                    .boxed()
                    .flatMap(round -> candidates(rows, query, k, round).stream())
                    .distinct()
                    .sorted(Comparator.comparingLong(id -> pairs.order(query, id)))
                    .limit(k)
                    .mapToInt(Integer::intValue))
        .toArray();
  }

  private List<Integer> candidates(float[] queries, int query, int k, int round) {
    List<Integer> order = orders.get(round);
    int before =
        (int) order.stream().takeWhile(id -> compare(queries, query, id, round) > 0).count();
    return order.subList(Math.max(0, before - k), Math.min(order.size(), before + k));
  }

  /**
   * Compares in Morton order: the axis whose cells differ in the highest bit decides, and the later
   * axis wins a tie.
   */
  private int compare(float[] rows, int row, int id, int round) {
    long decisive = 0;
    int sign = 0;
    for (int axis = 0; axis < dim; axis++) {
      long a = cell(rows[row * dim + axis], axis, round);
      long b = cell(data[id * dim + axis], axis, round);
      if (a != b && Long.highestOneBit(a ^ b) >= decisive) {
        decisive = Long.highestOneBit(a ^ b);
        sign = Long.compare(a, b);
      }
    }
    return sign;
  }

  private long cell(float coordinate, int axis, int round) {
    long cells = 1L << bits;
    long odd = shifts % 2 == 0 ? shifts + 1 : shifts;
    long scaled = (long) ((coordinate - low[axis]) * scale);
    return Math.max(0, Math.min(scaled, cells / 4 * 3)) + round * (cells / (4 * odd));
  }
}
