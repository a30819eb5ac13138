package dev.nearbench.conformance.internal.dynamic;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.Lookups;
import dev.nearbench.QueryOrder;
import dev.nearbench.Resident;
import dev.nearbench.ResidentKeys;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The cases for a {@link KeyIndex}: the search array or the search tree. */
public record KeyIndexCases(String algorithm, Factory factory) {
  /** One of {@link Backend}'s methods that makes an index. */
  public interface Factory {
    KeyIndex create(Backend backend, KeyType type, Insertion insertion, QueryOrder order);
  }

  public List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases(algorithm);
    cases.addReopening("a refused insertion changes nothing", this::refusals);
    add(cases, "a report too long for an array", KeyType.INT, KeyIndexCases::overflow);
    add(cases, "queries see whole batches", KeyType.INT, KeyIndexCases::wholeBatches);
    cases.add("resident data and closing", this::lifetimes);
    for (KeyType type : List.of(KeyType.INT, KeyType.LONG)) {
      add(
          cases,
          type + " keys, sizes around each node",
          type,
          KeyIndexCases::aroundNodes,
          Tag.GROUP_SIZE);
      for (Insertion insertion : Insertion.values()) {
        for (QueryOrder order : QueryOrder.values()) {
          int seed = cases.list().size();
          cases.addReopening(
              type + " keys, random interleavings, " + insertion + ", " + order,
              subject -> {
                for (int trial = 0; trial < (full ? 3 : 2); trial++) {
                  try (KeyIndex index = factory.create(subject.backend(), type, insertion, order)) {
                    interleave(
                        index,
                        new SplittableRandom(100L * seed + trial),
                        trial == 0 ? 6 : 22,
                        trial == 2 ? 300_000 : 20_000);
                  }
                }
              },
              Tag.GROUP_SIZE);
        }
      }
    }
    return cases.list();
  }

  private void add(Cases cases, String name, KeyType type, Consumer<KeyIndex> body, Tag... tags) {
    cases.add(
        name,
        backend -> {
          try (KeyIndex index =
              factory.create(backend, type, Insertion.MERGE, QueryOrder.AS_GIVEN)) {
            body.accept(index);
          }
        },
        tags);
  }

  /** Keys take 2^bits values spread over the type's range, with both of its ends among them. */
  private static void interleave(
      KeyIndex index, SplittableRandom random, int bits, int largestBatch) {
    int shift = Byte.SIZE * index.keyType().bytes() - bits;
    long largest = index.keyType() == KeyType.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    IntFunction<long[]> draw =
        count ->
            random
                .longs(count)
                .map(
                    any ->
                        any % 97 == 0
                            ? largest
                            : any % 89 == 0 ? ~largest : any >> (Long.SIZE - bits) << shift)
                .toArray();
    ModelledIndex modelled = new ModelledIndex(index);
    for (int step = 0; step < 14; step++) {
      modelled.checkLookups(draw.apply(logUniform(random, largestBatch)));
      long[] lows = draw.apply(logUniform(random, bits < 10 ? 40 : 5000));
      long[] highs =
          Arrays.stream(lows)
              .map(low -> low + (random.nextLong(-1, 1L << (bits / 2)) << shift))
              .toArray();
      modelled.checkRanges(lows, highs);
      modelled.insert(draw.apply(logUniform(random, largestBatch)));
    }
    modelled.checkRanges(new long[] {~largest, largest}, new long[] {largest, largest});
  }

  private static int logUniform(SplittableRandom random, int max) {
    return (int) Math.pow(max, Math.sqrt(random.nextDouble())) - random.nextInt(2);
  }

  private static void aroundNodes(KeyIndex index) {
    ModelledIndex modelled = new ModelledIndex(index);
    modelled.insert(new long[0]);
    modelled.checkLookups(new long[0]);
    modelled.checkRanges(new long[0], new long[0]);
    for (int size : List.of(1, 8, 9, 15, 16, 17, 32, 79, 80, 81, 400, 401, 1999, 2000, 2001)) {
      modelled.insert(LongStream.range(index.size(), size).map(key -> 2 * key).toArray());
      long[] queries = LongStream.range(-1, 2L * size + 1).toArray();
      modelled.checkLookups(queries);
      modelled.checkRanges(queries, Arrays.stream(queries).map(low -> low + 3).toArray());
    }
  }

  private void refusals(BackendUnderTest subject) {
    try (KeyIndex index =
            factory.create(subject.backend(), KeyType.INT, Insertion.MERGE, QueryOrder.AS_GIVEN);
        Backend other = subject.open(BackendOptions.defaults());
        ResidentKeys foreign = other.resident(KeyArray.of(new int[9], new int[9]))) {
      ModelledIndex modelled = new ModelledIndex(index);
      modelled.insert(new long[] {5, 3, 5});
      Expect.refused(() -> index.insert(KeyArray.of(new int[] {4})), "no values");
      Expect.refused(() -> index.insert(KeyArray.of(new long[] {4}, new int[1])), "long", "int");
      Expect.refused(() -> index.insert(KeyArray.of(new int[2], new int[1])), "2 keys", "1 values");
      Expect.refused(() -> index.count(modelled.keys(1), modelled.keys(1, 2)), "1 lows", "2 highs");
      Expect.refused(() -> index.insert(foreign), "another backend");
      modelled.checkRanges(new long[] {0}, new long[] {9});
    }
  }

  private static void overflow(KeyIndex index) {
    // 2^32 entries in all, which a 32-bit sum would take for none.
    KeyArray zeros = KeyArray.of(new int[1 << 16], new int[1 << 16]);
    index.insert(zeros);
    Expect.that(
        Arrays.stream(index.count(zeros, zeros)).allMatch(count -> count == 1 << 16),
        "every entry in every range");
    Expect.refused(() -> index.report(zeros, zeros), "4294967296");
  }

  private static void wholeBatches(KeyIndex index) {
    KeyArray zero = KeyArray.of(new int[1]);
    // Long enough for a backend to share among its own threads, and called from another pool's.
    int size = 70_000;
    KeyArray batch = KeyArray.of(new int[size], new int[size]);
    IntConsumer step =
        unused -> {
          index.insert(batch);
          Expect.that(index.count(zero, zero)[0] % size == 0, "a whole number of batches");
        };
    ForkJoinPool callers = new ForkJoinPool(3);
    try {
      callers.submit(() -> IntStream.range(0, 24).parallel().forEach(step)).join();
    } finally {
      callers.shutdown();
    }
    Expect.that(index.count(zero, zero)[0] == 24 * size, "every thread's batches");
  }

  private void lifetimes(Backend backend) {
    Expect.refused(
        () -> factory.create(backend, KeyType.FLOAT, Insertion.MERGE, QueryOrder.AS_GIVEN),
        "float");
    KeyIndex index = factory.create(backend, KeyType.INT, Insertion.MERGE, QueryOrder.SORTED);
    Resident<Lookups> found;
    try (index;
        ResidentKeys batch = backend.resident(KeyArray.of(new int[] {7, 2}, new int[] {0, 20}))) {
      index.insert(batch);
      found = index.lookupResident(batch);
    }
    try (found) {
      Expect.that(
          found.read().value(0) == 0 && found.read().value(1) == 20,
          "a result to outlive its index, in the queries' order");
    }
    index.close();
    Expect.closed(found::read);
    Expect.closed(() -> index.lookup(KeyArray.of(new int[1])));
    Expect.closed(() -> index.insert(KeyArray.of(new int[1], new int[1])));
  }
}
