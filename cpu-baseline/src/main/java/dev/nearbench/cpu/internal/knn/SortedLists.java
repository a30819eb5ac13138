package dev.nearbench.cpu.internal.knn;

/** The truncated merge of ascending lists of keys. */
final class SortedLists {
  private SortedLists() {}

  /** Merges {@code count} keys into the list of k at {@code list}, and keeps the lower k. */
  static void mergeInto(long[] lists, int list, int k, long[] keys, int from, int count) {
    // Merge Path: where diagonal k crosses the path says how many of each side survive.
    int taken = 0;
    int high = Math.min(count, k);
    while (taken < high) {
      int middle = (taken + high) >>> 1;
      if (keys[from + middle] < lists[list + k - 1 - middle]) {
        taken = middle + 1;
      } else {
        high = middle;
      }
    }
    // From the back, so that no key is overwritten before it has moved.
    for (int kept = k - taken; taken > 0; ) {
      int to = list + kept + taken - 1;
      boolean old = kept > 0 && lists[list + kept - 1] > keys[from + taken - 1];
      lists[to] = old ? lists[list + --kept] : keys[from + --taken];
    }
  }
}
