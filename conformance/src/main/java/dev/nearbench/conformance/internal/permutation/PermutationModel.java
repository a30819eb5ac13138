package dev.nearbench.conformance.internal.permutation;

import dev.nearbench.Neighbors;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Permutation indexing by its definition, with no inverted file, for given pivots. */
public final class PermutationModel {
  private final Points data;
  private final Permutations table;
  private final Points pivots;

  public PermutationModel(Points data, Permutations table) {
    this.data = data;
    this.table = table;
    int[] ids = table.pivots();
    float[] rows = SourcePoints.arrayOf(data);
    pivots =
        Shape.tabulate(
            ids.length, data.dim(), (pivot, axis) -> rows[ids[pivot] * data.dim() + axis]);
  }

  /** Throws {@link WrongAnswerException} unless up to {@code samples} prefixes are right. */
  public void checkPrefixes(int samples) {
    Expect.that(table.size() == data.size(), data.size() + " prefixes");
    Expect.that(
        IntStream.of(table.pivots()).distinct().count() == pivots.size(), "distinct pivots");
    Distances distances = new Distances(pivots, data, table.metric());
    Distances.evenlySpaced(data.size(), samples)
        .parallel()
        .forEach(
            id -> {
              int[] expected = prefix(distances, id);
              int[] got = table.prefix(id);
              Expect.that(
                  distances.tolerance() == 0
                      ? Arrays.equals(got, expected)
                      : isClose(distances, id, got, expected),
                  "the prefix "
                      + Arrays.toString(expected)
                      + " for object "
                      + id
                      + ", not "
                      + Arrays.toString(got));
            });
  }

  /** Checks the ids of up to {@code samples} queries. General Lp has no one right answer. */
  public void checkSearch(Points queries, Neighbors found, int candidates, int samples) {
    Distances toPivots = new Distances(pivots, queries, table.metric());
    Distances toData = new Distances(data, queries, table.metric());
    Distances.evenlySpaced(queries.size(), toData.tolerance() == 0 ? samples : 0)
        .parallel()
        .forEach(
            query -> {
              int[] expected =
                  smallestIds(
                      IntStream.of(candidates(prefix(toPivots, query), candidates))
                          .mapToLong(id -> toData.order(query, id)),
                      found.k());
              int[] got =
                  IntStream.range(0, found.k()).map(rank -> found.id(query, rank)).toArray();
              Expect.that(
                  Arrays.equals(got, expected),
                  "query " + query + " to get the nearest of its " + candidates + " candidates");
            });
  }

  private int[] prefix(Distances distances, int row) {
    return smallestIds(
        IntStream.range(0, pivots.size()).mapToLong(pivot -> distances.order(row, pivot)),
        table.prefixLength());
  }

  private static boolean isClose(Distances distances, int id, int[] got, int[] expected) {
    return IntStream.of(got).distinct().count() == expected.length
        && IntStream.range(0, expected.length)
            .allMatch(
                rank ->
                    Math.abs(
                            distances.distance(id, got[rank])
                                - distances.distance(id, expected[rank]))
                        <= 2 * distances.tolerance() * distances.distance(id, expected[rank]));
  }

  private int[] candidates(int[] queryPrefix, int count) {
    int length = queryPrefix.length;
    int[] weights = new int[pivots.size()];
    long unit = 1;
    long maxAgreement = 0;
    for (int rank = 0; rank < length; rank++) {
      weights[queryPrefix[rank]] = length - rank;
      maxAgreement += (long) (length - rank) * (length - rank);
    }
    while (maxAgreement / unit > 4095) {
      unit *= 2;
    }
    long[] order = new long[data.size()];
    for (int id = 0; id < order.length; id++) {
      int[] own = table.prefix(id);
      long agreement = 0;
      for (int rank = 0; rank < length; rank++) {
        agreement += (long) (length - rank) * weights[own[rank]];
      }
      order[id] = (-(agreement / unit) << 32) + id;
    }
    return smallestIds(LongStream.of(order), count);
  }

  private static int[] smallestIds(LongStream orders, int count) {
    return orders.sorted().limit(count).mapToInt(order -> (int) order).toArray();
  }
}
