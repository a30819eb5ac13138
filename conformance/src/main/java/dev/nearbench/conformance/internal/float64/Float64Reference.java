package dev.nearbench.conformance.internal.float64;

import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Float64Distances;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Checks a search against a scan of all pairs in float64, on evenly spaced queries. */
final class Float64Reference {
  private static final int SAMPLES = 60;

  private final Float64Distances pairs;
  private final int queries;
  private final boolean selfJoin;
  private final BitSet allowed;

  /** Data that is its own queries stands for a self-join. */
  Float64Reference(Points data, Points queries, Metric metric, SearchOptions options) {
    pairs = new Float64Distances(data, queries, metric);
    this.queries = queries.size();
    selfJoin = data == queries;
    BitSet all = new BitSet();
    all.set(0, data.size());
    allowed = options.allowed().orElse(all);
  }

  void check(Neighbors found, int k) {
    Expect.that(found.queries() == queries && found.k() == k, queries + " rows of " + k);
    int[] ids = found.ids();
    sample()
        .forEach(
            query ->
                checkList(
                    query,
                    ranked(query),
                    Arrays.copyOfRange(ids, query * k, (query + 1) * k),
                    rank -> found.preciseDistance(query, rank)));
  }

  void check(Matches found, int[] counts, double radius) {
    Expect.that(
        found.queries() == queries
            && Arrays.equals(counts, IntStream.range(0, queries).map(found::count).toArray()),
        "as many matches as were counted");
    double leeway = pairs.tolerance(radius);
    sample()
        .forEach(
            query -> {
              int[] ranked = ranked(query);
              long least =
                  IntStream.of(ranked)
                      .filter(id -> pairs.distance(query, id) <= radius - leeway)
                      .count();
              long most =
                  IntStream.of(ranked)
                      .filter(id -> pairs.distance(query, id) <= radius + leeway)
                      .count();
              Expect.that(
                  counts[query] >= least && counts[query] <= most,
                  least + " matches for query " + query + ", not " + counts[query]);
              checkList(
                  query,
                  ranked,
                  IntStream.range(0, counts[query]).map(rank -> found.id(query, rank)).toArray(),
                  rank -> found.preciseDistance(query, rank));
            });
  }

  /**
   * Returns the share of an approximate result that is right. Its distances must be the true ones.
   */
  double recall(Neighbors found) {
    return sample()
        .mapToDouble(
            query -> {
              double kth = pairs.score(query, ranked(query)[found.k() - 1]);
              int hits = 0;
              for (int rank = 0; rank < found.k(); rank++) {
                int id = found.id(query, rank);
                Expect.that(
                    allowed.get(id) && agrees(found.preciseDistance(query, rank), query, id),
                    "an allowed id at its true distance");
                hits += pairs.score(query, id) <= kth ? 1 : 0;
              }
              return (double) hits / found.k();
            })
        .average()
        .orElseThrow();
  }

  /** Returns the distance from a query to its neighbour of a rank. */
  double distanceAt(int query, int rank) {
    return pairs.distance(query, ranked(query)[rank]);
  }

  private void checkList(int query, int[] ranked, int[] ids, IntToDoubleFunction distances) {
    Expect.that(
        IntStream.of(ids).distinct().count() == ids.length, "distinct ids for query " + query);
    for (int rank = 0; rank < ids.length; rank++) {
      double distance = distances.applyAsDouble(rank);
      boolean mayTie =
          pairs.tolerance(distance) > 0
              && allowed.get(ids[rank])
              && !(selfJoin && ids[rank] == query);
      Expect.that(
          (ids[rank] == ranked[rank] || mayTie)
              && agrees(distance, query, ids[rank])
              && agrees(distance, query, ranked[rank]),
          "id "
              + ranked[rank]
              + " at "
              + pairs.distance(query, ranked[rank])
              + " for query "
              + query
              + ", rank "
              + rank
              + ", not "
              + ids[rank]
              + " at "
              + distance);
    }
  }

  private boolean agrees(double reported, int query, int id) {
    return Math.abs(reported - pairs.distance(query, id)) <= pairs.tolerance(reported);
  }

  private int[] ranked(int query) {
    double[] scores =
        IntStream.range(0, allowed.length()).mapToDouble(id -> pairs.score(query, id)).toArray();
    return allowed.stream()
        .filter(id -> !(selfJoin && id == query))
        .boxed()
        .sorted(Comparator.comparingDouble(id -> scores[id]))
        .mapToInt(id -> id)
        .toArray();
  }

  private IntStream sample() {
    return Distances.evenlySpaced(queries, SAMPLES).parallel();
  }
}
