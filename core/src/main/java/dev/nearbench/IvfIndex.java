package dev.nearbench;

/**
 * An inverted file: each point is in the list of its nearest centre, and a query probes the lists
 * of its own nearest centres. It finds the exact k nearest points of those lists, with the same
 * bits on every backend, and probes further lists if they hold fewer than k.
 *
 * <p>The effort of {@link SearchOptions} is the number of probes. A search that is given none aims
 * at a recall of 0.95, for queries that are like the data.
 */
public interface IvfIndex extends KnnIndex {
  /** Returns the number of lists. With all of them probed, a search is exact. */
  int lists();

  /**
   * Returns the lists that a search for k neighbours probes. Unless that was set, the first call or
   * search with a k calibrates it, on a sample of the indexed points.
   */
  int probes(int k);

  /** Returns a view of this index that probes so many lists. Closing either closes both. */
  IvfIndex withProbes(int count);

  /** Returns a copy of the lists' centres. For haversine and periodic boxes they are embedded. */
  Points centres();

  /** Returns the list of each point, in a new array. */
  int[] listsOfPoints();

  /**
   * Adds points, which take the next ids, to the lists of their nearest centres. It waits for
   * running searches, and takes time in proportion to the whole index, so add many at once. The
   * centres stay as they are: build again once the data has changed much.
   *
   * @throws IllegalArgumentException if the dimension differs or a row is not valid in the metric;
   *     the index is then unchanged
   */
  void add(Points points);
}
