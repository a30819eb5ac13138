package dev.nearbench.conformance.internal.sort;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.internal.keys.HostKeys;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** What every sort must do. */
public record SortCases(String algorithm, BiConsumer<Backend, KeyArray> sort, boolean stable) {
  /** Keys at the ends of each type's order; as floats, zeros, infinities and NaNs of both signs. */
  private static final long[] EXTREMES = {
    0,
    -1,
    1,
    Long.MIN_VALUE,
    Long.MAX_VALUE,
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    0x7f800000,
    0xff800000,
    0x7fc00000,
    0xffc00000,
    0x7fc00001,
    0x80000001
  };

  public List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases(algorithm);
    cases.add("float order", this::floatOrder);
    cases.add("resident keys", this::residentKeys);
    cases.add(
        "several threads",
        backend ->
            IntStream.range(0, 4)
                .parallel()
                .forEach(
                    seed ->
                        check(backend, KeyShape.UNIFORM.keys(KeyType.INT, 20_000, true, seed))));
    for (KeyType type : KeyType.values()) {
      cases.add(
          type + " keys, sizes around each tile",
          backend -> aroundTiles(backend, type),
          Tag.GROUP_SIZE);
      cases.add(
          type + " keys, extremes and any bits",
          backend -> extremes(backend, type),
          Tag.GROUP_SIZE);
      for (int size : full ? List.of(70_001, 300_007, 5_000_011) : List.of(70_001)) {
        cases.add(
            type + " keys, every shape, n " + size,
            backend -> {
              for (KeyShape shape : KeyShape.values()) {
                check(backend, shape.keys(type, size, true, size));
                check(backend, shape.keys(type, size / 2, false, size));
              }
            },
            Tag.GROUP_SIZE);
      }
    }
    int large = full ? 40_000_003 : 1_200_007;
    cases.add(
        "n " + large,
        backend -> check(backend, KeyShape.GAUSSIAN.keys(KeyType.FLOAT, large, true, 1)));
    return cases.list();
  }

  private void floatOrder(Backend backend) {
    float[] keys = {2, Float.intBitsToFloat(0xffc00000), -1, 0f, -0f, -3, Float.POSITIVE_INFINITY};
    sort.accept(backend, KeyArray.of(keys));
    float[] ordered = {-3, -1, -0f, 0f, 2, Float.POSITIVE_INFINITY, Float.NaN};
    Expect.that(
        Arrays.equals(keys, ordered), Arrays.toString(ordered) + ", not " + Arrays.toString(keys));
  }

  private void residentKeys(Backend backend) {
    HostKeys input = KeyShape.UNIFORM.keys(KeyType.LONG, 9001, true, 3);
    HostKeys given = HostKeys.copyOf(input);
    ResidentKeys resident = backend.resident(given);
    try (resident) {
      sort.accept(backend, resident);
      SortReference.check(input, HostKeys.copyOf(resident), SortReference.answer(input), stable);
      Expect.that(
          Arrays.equals(given.values(), input.values()),
          "the arrays that were copied to stay as they were");
      Expect.refused(
          () -> resident.copyTo(KeyArray.of(new long[9001])), "9001 long keys with values");
    }
    Expect.closed(() -> sort.accept(backend, resident));
  }

  private void aroundTiles(Backend backend, KeyType type) {
    // Every backend's tiles are multiples of 64 keys, and a GPU's at most 8,192.
    IntStream.concat(
            IntStream.of(0, 1, 2, 3, 31, 33),
            IntStream.rangeClosed(1, 32)
                .map(i -> 256 * i)
                .flatMap(edge -> IntStream.of(edge - 1, edge, edge + 1)))
        .forEach(size -> check(backend, KeyShape.UNIFORM.keys(type, size, size % 5 != 0, size)));
  }

  private void extremes(Backend backend, KeyType type) {
    SplittableRandom random = new SplittableRandom(5);
    for (int size : List.of(100, 5003, 90_001)) {
      HostKeys keys = KeyShape.EQUAL.keys(type, size, true, 0);
      for (int row = 0; row < size; row++) {
        keys.setBits(
            row,
            random.nextBoolean()
                ? EXTREMES[random.nextInt(EXTREMES.length)]
                : random.nextLong() >> random.nextInt(64));
      }
      check(backend, keys);
      check(backend, keys.keysOnly());
    }
  }

  private void check(Backend backend, HostKeys input) {
    HostKeys output = HostKeys.copyOf(input);
    sort.accept(backend, output);
    SortReference.check(input, output, SortReference.answer(input), stable);
  }
}
