package dev.nearbench.internal.peaks;

import dev.nearbench.internal.rows.RowSource;

/** A backend's side of {@link BlockPasses}, which describes each method. */
public interface BlockEngine {
  long[] histogram(PairPass pass, RowSource visitors);

  double[] densities(PairPass pass, RowSource visitors);

  long[] links(RowSource visitors, int[] denser);

  float[] borders(
      PairPass pass, int[] labels, float[] rho, RowSource visitors, int[] visitorLabels);

  /** Frees device memory. Called once, possibly after the backend has closed. */
  default void release() {}
}
