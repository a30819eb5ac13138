package dev.nearbench.bench.internal.dynamic;

import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.Lookups;
import dev.nearbench.Ranges;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.conformance.internal.support.Expect;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The right answers to evenly spread queries, each from a scan of every entry.
 *
 * @param samples the first and the last query are among them
 */
record DynamicReference(List<Sample> samples) implements Serializable {
  /** About how many entries the reference may scan, over all samples. */
  private static final double WORK = 2e9;

  /** At most this many entries of a range are compared one by one. */
  private static final int LISTED = 1000;

  /**
   * One query's answer.
   *
   * @param rows the rows of its first entries, by key and then by row
   */
  record Sample(int query, int count, List<Integer> rows) implements Serializable {}

  static DynamicReference of(DynamicInput input) {
    int queries = input.lows.size();
    int taken = Math.min(queries, clamp((long) (WORK / input.entries.size()), 32, 1000));
    return new DynamicReference(
        IntStream.range(0, taken)
            .parallel()
            .mapToObj(i -> sample(input, (int) ((long) i * (queries - 1) / Math.max(1, taken - 1))))
            .toList());
  }

  private static Sample sample(DynamicInput input, int query) {
    long low = input.lows.bits(query);
    // An unsigned comparison tests both ends at once; no range here is empty.
    long reach = input.highs.bits(query) - low;
    Comparator<Integer> order =
        Comparator.<Integer>comparingLong(input.entries::bits).thenComparing(row -> row);
    NavigableSet<Integer> first = new TreeSet<>(order);
    int count = 0;
    for (int row = 0; row < input.entries.size(); row++) {
      if (Long.compareUnsigned(input.entries.bits(row) - low, reach) <= 0) {
        if (++count <= LISTED || input.entries.bits(row) < input.entries.bits(first.last())) {
          first.add(row);
        }
        if (first.size() > LISTED) {
          first.pollLast();
        }
      }
    }
    return new Sample(query, count, List.copyOf(first));
  }

  /** Checks that the batches went in, from the index's size and its answers to the probes. */
  static void checkInserted(DynamicInput input, int size, Lookups probed) {
    Expect.that(size == input.entries.size(), input.entries.size() + " entries, not " + size);
    for (int i = 0; i < input.probes.size(); i++) {
      Expect.that(
          probed.found(i) && isEntry(input, input.probes.bits(i), probed.value(i)),
          "to find the last key of batch " + i);
    }
  }

  void check(DynamicInput input, Lookups found) {
    Expect.that(found.queries() == input.lows.size(), "an answer for each query");
    for (Sample sample : samples) {
      int query = sample.query();
      Expect.that(
          found.found(query) == (sample.count() > 0)
              && (sample.count() == 0
                  || KeyShape.rowOf(found.value(query)) == sample.rows().get(0)),
          "query " + query + " to find the first of " + sample.count() + " entries");
    }
    Expect.that(
        IntStream.range(0, found.queries())
            .parallel()
            .filter(found::found)
            .allMatch(query -> isEntry(input, input.lows.bits(query), found.value(query))),
        "every value found to belong to its key");
  }

  void check(DynamicInput input, int[] counts) {
    Expect.that(counts.length == input.lows.size(), "an answer for each query");
    samples.forEach(
        sample ->
            Expect.that(
                counts[sample.query()] == sample.count(),
                sample.count() + " entries in range " + sample.query()));
  }

  void check(DynamicInput input, Ranges ranges) {
    check(input, IntStream.range(0, ranges.queries()).map(ranges::count).toArray());
    for (Sample sample : samples) {
      Expect.that(
          IntStream.range(0, sample.rows().size())
              .allMatch(
                  entry ->
                      KeyShape.rowOf(ranges.value(sample.query(), entry))
                          == sample.rows().get(entry)),
          "the entries of range " + sample.query() + " in order");
    }
    Expect.that(
        IntStream.range(0, ranges.queries())
            .parallel()
            .allMatch(
                query ->
                    IntStream.range(0, ranges.count(query))
                        .allMatch(
                            entry ->
                                isEntry(
                                    input, ranges.key(query, entry), ranges.value(query, entry)))),
        "every value listed to belong to its key");
  }

  private static boolean isEntry(DynamicInput input, long key, int value) {
    int row = KeyShape.rowOf(value);
    return row >= 0 && row < input.entries.size() && input.entries.bits(row) == key;
  }
}
