package dev.nearbench;

/**
 * A graph in which each point has edges to some near ones. A query walks it from a few entry
 * points, and keeps the best points so far in a <em>beam</em>. Distances are true, and answers have
 * the same bits on every backend.
 *
 * <p>The effort of {@link SearchOptions} is the width of the beam, which is never below k. A search
 * that is given none aims at a recall of 0.95, for queries that are like the data. With a beam
 * above 1,024 the search is by brute force.
 */
public interface GraphIndex extends KnnIndex {
  /**
   * Returns the number of edges from each point. It is less than was asked for if there are too few
   * distinct points.
   */
  int degree();

  /**
   * Returns the beam of a search for k neighbours. Unless that was set, the first call or search
   * with a k calibrates it, on a sample of the indexed points.
   */
  int beam(int k);

  /** Returns a view of this index that searches with such a beam. Closing either closes both. */
  GraphIndex withBeam(int width);

  /**
   * Returns the targets of each point's edges in turn, in a new array. Of equal points only the
   * first is a target, and the others are found with it.
   */
  int[] edges();

  /**
   * Returns the points that every search starts from, in a new array. Every target can be reached
   * from them.
   */
  int[] entries();
}
