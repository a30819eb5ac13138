package dev.nearbench.conformance.internal.support;

import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.DeviceLimitException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The suite's assertions, which need no test framework. */
public final class Expect {
  private Expect() {}

  public static void that(boolean holds, String expectation) {
    if (!holds) {
      throw new WrongAnswerException("expected " + expectation);
    }
  }

  public static void ids(Neighbors found, int... ids) {
    int at = Arrays.mismatch(found.ids(), ids);
    if (at >= 0) {
      throw new WrongAnswerException(
          "ids from entry "
              + at
              + " are "
              + excerpt(found.ids(), at)
              + ", not "
              + excerpt(ids, at));
    }
  }

  public static void distances(Neighbors found, float... distances) {
    that(Arrays.equals(found.distances(), distances), "distances " + Arrays.toString(distances));
  }

  public static void same(Neighbors found, Neighbors expected) {
    ids(found, expected.ids());
    that(Arrays.equals(found.distances(), expected.distances()), "the same distance bits");
  }

  /** Expects each query's ids, written as a list of lists. */
  public static void lists(Matches found, String expected) {
    String lists =
        IntStream.range(0, found.queries())
            .mapToObj(
                query ->
                    IntStream.range(0, found.count(query))
                        .mapToObj(rank -> found.id(query, rank))
                        .toList())
            .toList()
            .toString();
    that(lists.equals(expected), expected + ", not " + lists);
  }

  /** Expects bad input to be refused with a message that holds each of the words. */
  public static void refused(Runnable call, String... words) {
    thrown(IllegalArgumentException.class, call, words);
  }

  public static void closed(Runnable call) {
    thrown(IllegalStateException.class, call, "closed");
  }

  public static void thrown(Class<?> type, Runnable call, String... words) {
    try {
      call.run();
    } catch (DeviceLimitException e) {
      throw e;
    } catch (RuntimeException e) {
      that(
          type.isInstance(e) && Arrays.stream(words).allMatch(e.toString()::contains),
          type.getSimpleName() + " naming " + Arrays.toString(words) + ", not " + e);
      return;
    }
    throw new WrongAnswerException("expected an error naming " + Arrays.toString(words));
  }

  private static String excerpt(int[] values, int from) {
    return Arrays.toString(Arrays.copyOfRange(values, from, Math.min(values.length, from + 8)));
  }
}
