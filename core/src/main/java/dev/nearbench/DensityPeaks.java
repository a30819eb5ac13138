package dev.nearbench;

/**
 * The decision graph of density-peaks clustering (Rodriguez and Laio), held on one backend. A point
 * is denser than another if its rho is greater, or equal with a lower id. It may be used from
 * several threads; after it or its backend is closed, calls that read it throw {@link
 * IllegalStateException}.
 */
public interface DensityPeaks extends AutoCloseable {
  /** Returns the number of points. */
  int size();

  /** Returns dc, as given or as the 2% rule found it. */
  float cutoff();

  /** Returns each point's density, in a new array. */
  float[] rho();

  /**
   * Returns each point's distance to its nearest denser point, in a new array. The densest has the
   * largest of the others'.
   */
  float[] delta();

  /**
   * Returns each point's nearest denser point, the densest among equals; -1 for the densest of all.
   */
  int[] denserNeighbors();

  /**
   * Picks centres, gives every other point the cluster of its denser neighbour, and finds the halo.
   * Rho and delta are not computed again. It marks the phases {@code labels} and {@code halo}.
   *
   * @throws IllegalArgumentException if the rule asks for more centres than points, or picks none
   */
  Clusters cluster(Centres centres);

  /** Does the work of {@link #cluster}, waits for it, and leaves the result on the backend. */
  Resident<Clusters> clusterResident(Centres centres);

  /** Releases the graph once running calls have ended. Further calls do nothing. */
  @Override
  void close();
}
