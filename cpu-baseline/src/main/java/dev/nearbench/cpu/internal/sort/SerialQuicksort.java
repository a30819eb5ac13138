package dev.nearbench.cpu.internal.sort;

import dev.nearbench.cpu.internal.keys.Entries;
import java.util.SplittableRandom;

/** Quicksort in place on one thread, whose partition has no branch that depends on a key. */
final class SerialQuicksort {
  private static final int MAX_INSERTION = 16;

  private SerialQuicksort() {}

  static void sort(Entries entries, int first, int end) {
    sort(entries, first, end, new SplittableRandom(first));
  }

  private static void sort(Entries entries, int from, int to, SplittableRandom random) {
    int first = from;
    int end = to;
    while (end - first > MAX_INSERTION) {
      long pivot = medianOfThree(entries, first, end - first, random.nextLong());
      int middle = moveFront(entries, first, end, pivot);
      if (middle == first) {
        // The pivot is the least key, so those equal to it are in place once they are in front.
        first = pivot == Long.MAX_VALUE ? end : moveFront(entries, first, end, pivot + 1);
      } else if (middle - first < end - middle) {
        sort(entries, first, middle, random);
        first = middle;
      } else {
        sort(entries, middle, end, random);
        end = middle;
      }
    }
    InsertionSort.sort(entries, first, end, entries);
  }

  private static long medianOfThree(Entries entries, int first, int size, long bits) {
    long a = entries.key(first + below(size, bits));
    long b = entries.key(first + below(size, bits >>> 21));
    long c = entries.key(first + below(size, bits >>> 42));
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  /** Moves the keys below a limit to the front, by Lomuto's scheme, and returns where they end. */
  private static int moveFront(Entries entries, int first, int end, long limit) {
    int front = first;
    for (int row = first; row < end; row++) {
      long key = entries.key(row);
      int value = entries.value(row);
      entries.set(row, entries.key(front), entries.value(front));
      entries.set(front, key, value);
      front += entries.lessKey(key, limit);
    }
    return front;
  }

  /** Returns a number below the limit, from the lowest 21 of some random bits. */
  private static int below(int limit, long bits) {
    return (int) (((bits & 0x1fffff) * limit) >>> 21);
  }
}
