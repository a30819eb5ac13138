package dev.nearbench.cpu.internal.sort;

import dev.nearbench.cpu.internal.keys.Entries;

/** The stable sort of a few rows, which every other sort ends in. */
final class InsertionSort {
  private InsertionSort() {}

  /** Sorts a range of rows into the same range of {@code to}, which may be {@code from} itself. */
  static void sort(Entries from, int first, int end, Entries to) {
    for (int row = first; row < end; row++) {
      long key = from.key(row);
      int value = from.value(row);
      int hole = row;
      for (; hole > first && to.key(hole - 1) > key; hole--) {
        to.set(hole, to.key(hole - 1), to.value(hole - 1));
      }
      to.set(hole, key, value);
    }
  }
}
