package dev.nearbench.io.internal.write;

import dev.nearbench.io.internal.Pipeline;
import java.util.Iterator;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/** Formats the items of a result in parallel, in pieces of about equal length. */
final class Pieces {
  private static final int PIECE_VALUES = 1 << 15;

  private Pieces() {}

  /** Formats some items, whose values and one more for each item number {@code values}. */
  @FunctionalInterface
  interface Formatter<T> {
    T format(int first, int end, long values);
  }

  /** Returns the pieces in order: at least one, even if there is no item. */
  static <T> Iterable<T> of(
      int first, int end, IntToLongFunction valuesOf, Formatter<T> formatter) {
    return Pipeline.of(
        new Iterator<Supplier<T>>() {
          private int next = first;
          private boolean begun;

          @Override
          public boolean hasNext() {
            return !begun || next < end;
          }

          @Override
          public Supplier<T> next() {
            begun = true;
            int start = next;
            long sum = 0;
            while (next < end && sum < PIECE_VALUES) {
              sum += 1 + valuesOf.applyAsLong(next++);
            }
            int stop = next;
            long values = sum;
            return () -> formatter.format(start, stop, values);
          }
        },
        Supplier::get);
  }
}
