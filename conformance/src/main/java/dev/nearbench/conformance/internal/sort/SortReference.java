package dev.nearbench.conformance.internal.sort;

import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.keys.HostKeys;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Checks a sort's output against the JDK's sort of the same input. */
public final class SortReference {
  private SortReference() {}

  /** Returns a digest of the input's keys as {@link Arrays#parallelSort} orders them. */
  public static long answer(HostKeys input) {
    HostKeys sorted = HostKeys.copyOf(input.keysOnly());
    switch (input.type()) {
      case INT -> Arrays.parallelSort((int[]) sorted.keys());
      case LONG -> Arrays.parallelSort((long[]) sorted.keys());
      case FLOAT -> Arrays.parallelSort((float[]) sorted.keys());
    }
    return digest(sorted);
  }

  /**
   * Throws unless the keys match the answer, and each value is still with its own key.
   *
   * @param input whose values, if any, are {@link KeyShape#valueOf} their rows
   */
  public static void check(HostKeys input, HostKeys output, long answer, boolean stable) {
    failAt(
        IntStream.range(1, output.size()),
        row -> compare(output, row) > 0,
        "is less than the key before it");
    Expect.that(
        output.size() == input.size() && digest(output) == answer,
        "the keys of the input, each as often");
    if (input.hasValues()) {
      BitSet seen = new BitSet(input.size());
      for (int row = 0; row < output.size(); row++) {
        int from = KeyShape.rowOf(output.value(row));
        Expect.that(
            from >= 0 && from < input.size() && !seen.get(from),
            "the values of the input, each once");
        seen.set(from);
      }
      failAt(
          IntStream.range(0, output.size()),
          row -> output.bits(row) != input.bits(KeyShape.rowOf(output.value(row))),
          "has another key's value");
      failAt(
          IntStream.range(1, stable ? output.size() : 0),
          row ->
              compare(output, row) == 0
                  && KeyShape.rowOf(output.value(row)) < KeyShape.rowOf(output.value(row - 1)),
          "has changed places with an equal key");
    }
  }

  private static void failAt(IntStream rows, IntPredicate wrong, String complaint) {
    rows.parallel()
        .filter(wrong)
        .findFirst()
        .ifPresent(
            row -> {
              throw new WrongAnswerException("the key at row " + row + " " + complaint);
            });
  }

  /** Compares the key before a row with the row's. */
  private static int compare(HostKeys keys, int row) {
    return keys.keys() instanceof float[] floats
        ? Float.compare(floats[row - 1], floats[row])
        : Long.compare(keys.bits(row - 1), keys.bits(row));
  }

  /** Sums a hash of each key and its row. NaNs may stand in any order, so theirs has no row. */
  private static long digest(HostKeys keys) {
    return IntStream.range(0, keys.size())
        .parallel()
        .mapToLong(
            row ->
                Seeds.bits(
                    keys.bits(row),
                    0,
                    keys.keys() instanceof float[] floats && Float.isNaN(floats[row]) ? -1 : row))
        .sum();
  }
}
