package dev.nearbench.cpu.internal.range;

import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.range.ScoredIdLists;
import java.util.Arrays;

/** A growable list of {@code ScoredId} keys. Not thread-safe. */
public final class ScoredIdList {
  private long[] keys = new long[16];
  private int size;

  public int size() {
    return size;
  }

  public void add(long key) {
    if (size == keys.length) {
      keys =
          Arrays.copyOf(
              keys, clamp(2L * size, ScoredIdLists.checkedTotal(size + 1L), Checks.MAX_ARRAY));
    }
    keys[size++] = key;
  }

  public void addAll(ScoredIdList other) {
    for (int i = 0; i < other.size; i++) {
      add(other.keys[i]);
    }
  }

  public void sortFrom(int first) {
    Arrays.sort(keys, first, size);
  }

  public void copyTo(int first, long[] target, int at, int count) {
    System.arraycopy(keys, first, target, at, count);
  }
}
