package dev.nearbench.internal.dynamic;

/** How many runs a {@link LeveledIndex} keeps. */
public enum Layout {
  /** One: every batch joins all that came before. */
  ARRAY,

  /** At most one for each power of two: runs join as the digits of a binary counter carry. */
  TREE;

  /** Returns whether new entries must absorb the newest run. */
  boolean absorbs(int entries, int run) {
    return this == ARRAY || Integer.highestOneBit(run) <= Integer.highestOneBit(entries);
  }
}
