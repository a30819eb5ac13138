package dev.nearbench.cpu.internal.graph;

/**
 * Scores scattered points against one query at a time, as ints of which the least is the nearest.
 */
interface RowScorer {
  void setQuery(float[] queries, int at);

  /** Both arrays have four spare places after the first {@code count}, which it may overwrite. */
  void score(int[] ids, int count, int[] scores);
}
