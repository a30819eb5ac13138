package dev.nearbench.cpu.internal.range;

import dev.nearbench.internal.range.Regions;

/** A method for range queries. One thread gives it a block: some rows of checked queries. */
public interface Matcher {
  /** Returns the indexed points in the caller's order. */
  float[] data();

  /** Returns the rows of the queries in the order that suits the method. */
  int[] order(float[] queries, int width);

  /** Returns the number of matches of each query of the block. */
  int[] count(float[] queries, int[] block, Regions regions);

  /** Does as {@link #count}, and appends each query's keys in ascending order. */
  int[] list(float[] queries, int[] block, Regions regions, KeyList found);
}
