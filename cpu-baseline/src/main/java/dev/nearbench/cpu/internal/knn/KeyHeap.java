package dev.nearbench.cpu.internal.knn;

/** A list of k keys kept as a heap, its worst key first. */
public final class KeyHeap {
  private KeyHeap() {}

  /** Puts a key in place of the worst of the list at {@code heap}, and returns the new worst. */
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
}
