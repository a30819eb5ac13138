package dev.nearbench.conformance.internal.dynamic;

import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.Lookups;
import dev.nearbench.Ranges;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.keys.HostKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** An index and a {@link TreeMap} that get the same batches, and must give the same answers. */
final class ModelledIndex {
  private final KeyIndex index;
  private final NavigableMap<Long, List<Integer>> model = new TreeMap<>();
  private int size;

  ModelledIndex(KeyIndex index) {
    this.index = index;
  }

  /** Returns keys of the index's type, without values. */
  HostKeys keys(long... keys) {
    return new HostKeys(
        index.keyType() == KeyType.LONG
            ? keys
            : Arrays.stream(keys).mapToInt(key -> (int) key).toArray(),
        null);
  }

  void insert(long[] keys) {
    int[] values = IntStream.range(size, size + keys.length).map(KeyShape::valueOf).toArray();
    HostKeys batch = new HostKeys(keys(keys).keys(), values);
    index.insert(batch);
    for (int row = 0; row < keys.length; row++) {
      Expect.that(values[row] == KeyShape.valueOf(size++), "the batch to be left as it was");
      model.computeIfAbsent(batch.bits(row), key -> new ArrayList<>()).add(values[row]);
    }
    Expect.that(index.size() == size, "a size of " + size + ", not " + index.size());
  }

  void checkLookups(long[] queries) {
    HostKeys keys = keys(queries);
    Lookups found = index.lookup(keys);
    Expect.that(found.queries() == queries.length, "an answer for each key");
    for (int query = 0; query < queries.length; query++) {
      List<Integer> values = model.get(keys.bits(query));
      if (found.found(query) != (values != null)
          || (values != null && found.value(query) != values.get(0))) {
        throw new WrongAnswerException(
            "the lookup of "
                + keys.bits(query)
                + " should give "
                + (values == null ? "nothing" : values.get(0)));
      }
    }
  }

  void checkRanges(long[] lowEnds, long[] highEnds) {
    HostKeys lows = keys(lowEnds);
    HostKeys highs = keys(highEnds);
    int[] counts = index.count(lows, highs);
    Ranges ranges = index.report(lows, highs);
    Expect.that(
        counts.length == lows.size() && ranges.queries() == lows.size(),
        "an answer for each range");
    for (int query = 0; query < counts.length; query++) {
      long low = lows.bits(query);
      long high = highs.bits(query);
      Map<Long, List<Integer>> inside = low > high ? Map.of() : model.subMap(low, true, high, true);
      int count = inside.values().stream().mapToInt(List::size).sum();
      String range = " in [" + low + ", " + high + "]";
      Expect.that(
          counts[query] == count && ranges.count(query) == count, count + " entries" + range);
      int entry = 0;
      for (Map.Entry<Long, List<Integer>> key : inside.entrySet()) {
        for (int value : key.getValue()) {
          if (ranges.key(query, entry) != key.getKey() || ranges.value(query, entry) != value) {
            throw new WrongAnswerException(
                "entry " + entry + range + " should be " + key.getKey() + " with " + value);
          }
          entry++;
        }
      }
    }
  }
}
