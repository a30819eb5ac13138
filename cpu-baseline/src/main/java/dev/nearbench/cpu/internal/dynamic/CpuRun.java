package dev.nearbench.cpu.internal.dynamic;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.internal.dynamic.RunEngine;
import java.util.Arrays;

/** Sorted entries, searched for many keys at once so that their cache misses overlap. */
public record CpuRun(Entries entries) implements RunEngine.Run {
  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public void release() {}

  /**
   * Writes each of the first {@code count} keys' lower bound: the first row not below the key. The
   * branch-free binary searches advance in lockstep.
   */
  void lowerBounds(long[] keys, int count, int[] rows) {
    Arrays.fill(rows, 0, count, 0);
    for (int width = size(); width > 1; width -= width / 2) {
      int half = width / 2;
      for (int i = 0; i < count; i++) {
        rows[i] += half & -entries.lessKey(entries.key(rows[i] + half - 1), keys[i]);
      }
    }
    for (int i = 0; i < count; i++) {
      rows[i] += entries.lessKey(entries.key(rows[i]), keys[i]);
    }
  }
}
