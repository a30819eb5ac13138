package dev.nearbench.cpu.internal.primitives;

/** A stable sort by small whole numbers. */
public final class CountingSort {
  private CountingSort() {}

  /**
   * Returns the places of some keys in sorted order. Keys of -1 are left out.
   *
   * @param starts zeros, one more than there are values of a key. It gets where each value starts
   *     in the order, and then the order's length
   */
  public static int[] order(int[] keys, int[] starts) {
    for (int key : keys) {
      starts[key + 1]++;
    }
    starts[0] = 0;
    for (int key = 1; key < starts.length; key++) {
      starts[key] += starts[key - 1];
    }
    int[] next = starts.clone();
    int[] order = new int[starts[starts.length - 1]];
    for (int i = 0; i < keys.length; i++) {
      if (keys[i] >= 0) {
        order[next[keys[i]]++] = i;
      }
    }
    return order;
  }
}
