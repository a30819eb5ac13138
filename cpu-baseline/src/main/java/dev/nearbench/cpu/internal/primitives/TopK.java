package dev.nearbench.cpu.internal.primitives;

/**
 * Selection of the k least keys, in three forms: a heap for keys that arrive one at a time, a
 * truncated merge for sorted chunks, and quickselect for keys that are all at hand.
 */
public final class TopK {
  private TopK() {}

  /** Replaces the root of the max-heap of k keys at {@code heap}, and returns the new root. */
  public static long replaceWorst(long[] keys, int heap, int k, long key) {
    int hole = 0;
    while (hole < k / 2) {
      int child = 2 * hole + 1;
      if (child + 1 < k && keys[heap + child + 1] > keys[heap + child]) {
        child++;
      }
      if (keys[heap + child] <= key) {
        break;
      }
      keys[heap + hole] = keys[heap + child];
      hole = child;
    }
    keys[heap + hole] = key;
    return keys[heap];
  }

  /** Merges {@code count} sorted keys into the sorted list at {@code list}; the lowest k stay. */
  public static void merge(long[] lists, int list, int k, long[] keys, int from, int count) {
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

  /**
   * Brings the k least of {@code count} keys to the front by quickselect, with a partition that has
   * no branch to mispredict. The keys must be distinct and not negative.
   */
  public static void partition(long[] keys, int count, int k) {
    int low = 0;
    int high = count;
    while (low < k && k < high) {
      int middle = (low + high) >>> 1;
      long splitter = keys[middle];
      keys[middle] = keys[high - 1];
      int below = low;
      for (int at = low; at < high - 1; at++) {
        long key = keys[at];
        keys[at] = keys[below];
        keys[below] = key;
        below += (int) ((key - splitter) >>> 63);
      }
      keys[high - 1] = keys[below];
      keys[below] = splitter;
      if (below < k) {
        low = below + 1;
      } else {
        high = below;
      }
    }
  }
}
