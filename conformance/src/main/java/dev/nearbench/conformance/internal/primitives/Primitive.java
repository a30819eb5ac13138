package dev.nearbench.conformance.internal.primitives;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.Resident;
import dev.nearbench.ResidentKeys;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.primitives.Primitives;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each primitive, with a seeded input for it and its answer by a plain loop. */
public enum Primitive {
  REDUCE,
  SCAN,
  COMPACT,
  MERGE,
  GATHER;

  /** Returns arguments with n elements in all, or for a gather n to choose from and n chosen. */
  public List<HostKeys> arguments(int n, long seed) {
    return switch (this) {
      case REDUCE, SCAN -> List.of(below(Integer.MAX_VALUE, n, seed));
      case COMPACT -> List.of(below(2, n, seed));
      case MERGE -> List.of(sortedRun(n / 3, 0, seed), sortedRun(n - n / 3, n / 3, seed + 1));
      case GATHER -> List.of(KeyShape.UNIFORM.keys(KeyType.LONG, n, true, seed), below(n, n, seed));
    };
  }

  /** Runs the primitive, and returns how to read what it gave. */
  public PendingResult<HostKeys> run(Backend backend, List<? extends KeyArray> arguments) {
    ResidentKeys output = StandardBackend.of(backend).runPrimitive(arguments, this::call);
    return new PendingResult<>(() -> HostKeys.copyOf(output), output::close);
  }

  private KeySource call(Primitives primitives, List<KeySource> arguments) {
    KeySource first = arguments.get(0);
    return switch (this) {
      case REDUCE -> new HostKeys(new long[] {primitives.reduce(first)}, null);
      case SCAN -> primitives.scan(first);
      case COMPACT -> primitives.compact(first);
      case MERGE -> primitives.merge(first, arguments.get(1));
      case GATHER -> primitives.gather(first, arguments.get(1));
    };
  }

  /** Throws unless an output is the answer for these arguments. */
  public void check(List<HostKeys> arguments, HostKeys output) {
    HostKeys answer = answer(arguments.get(0), arguments.get(arguments.size() - 1));
    Expect.that(
        Objects.deepEquals(output.keys(), answer.keys())
            && Arrays.equals(output.values(), answer.values()),
        this + " to agree with a plain loop");
  }

  /** Returns a case for each primitive. */
  public static List<ConformanceCase> cases(boolean full) {
    return Stream.of(values())
        .map(
            primitive ->
                new ConformanceCase(
                    primitive + ": sizes from 0",
                    Set.of(Tag.GROUP_SIZE),
                    subject -> {
                      for (int n :
                          List.of(
                              0,
                              1,
                              2,
                              255,
                              2047,
                              2048,
                              2049,
                              16_385,
                              100_003,
                              full ? 30_000_001 : 2_500_001)) {
                        List<HostKeys> arguments = primitive.arguments(n, n);
                        try (Resident<HostKeys> output =
                            primitive
                                .run(subject.backend(), arguments)
                                .asResident(new Lifetime("case"))) {
                          primitive.check(arguments, output.read());
                        }
                      }
                    }))
        .toList();
  }

  private HostKeys answer(HostKeys first, HostKeys last) {
    int[] numbers = (int[]) last.keys();
    return switch (this) {
      case REDUCE -> new HostKeys(new long[] {Arrays.stream(numbers).asLongStream().sum()}, null);
      case SCAN -> {
        int[] sums = new int[numbers.length];
        for (int i = 1; i < sums.length; i++) {
          sums[i] = sums[i - 1] + numbers[i - 1];
        }
        yield new HostKeys(sums, null);
      }
      case COMPACT ->
          new HostKeys(
              IntStream.range(0, numbers.length).filter(row -> numbers[row] == 1).toArray(), null);
      case MERGE -> {
        // Values are row numbers, so a sort by key and then value is the stable merge.
        long[] pairs =
            Stream.of(first, last)
                .flatMapToLong(
                    run ->
                        IntStream.range(0, run.size())
                            .mapToLong(row -> run.bits(row) << 32 | run.value(row)))
                .toArray();
        Arrays.parallelSort(pairs);
        yield new HostKeys(
            Arrays.stream(pairs).mapToInt(pair -> (int) (pair >> 32)).toArray(),
            Arrays.stream(pairs).mapToInt(pair -> (int) pair).toArray());
      }
      case GATHER ->
          new HostKeys(
              Arrays.stream(numbers).mapToLong(first::bits).toArray(),
              Arrays.stream(numbers).map(first::value).toArray());
    };
  }

  private static HostKeys below(int limit, int n, long seed) {
    return new HostKeys(
        IntStream.range(0, n)
            .parallel()
            .map(row -> Math.floorMod(Seeds.bits(seed, 2, row), limit))
            .toArray(),
        null);
  }

  private static HostKeys sortedRun(int n, int firstValue, long seed) {
    int[] keys = (int[]) below(n, n, seed).keys();
    Arrays.parallelSort(keys);
    return new HostKeys(keys, IntStream.range(firstValue, firstValue + n).toArray());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
