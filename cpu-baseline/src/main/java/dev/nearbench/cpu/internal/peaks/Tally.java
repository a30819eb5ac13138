package dev.nearbench.cpu.internal.peaks;

/** What a sweep makes of one point's scores. */
interface Tally {
  /** Takes scores, which it may overwrite. That at {@code from} is to {@code ids[firstId]}. */
  void add(float[] scores, int from, int end, int[] ids, int firstId);

  /** Takes many pairs with one score, if the step looks only at scores. */
  default void addMany(float score, int count) {
    throw new UnsupportedOperationException();
  }

  /** Stores the point's result. */
  void end();
}
