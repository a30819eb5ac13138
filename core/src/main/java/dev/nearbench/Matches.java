package dev.nearbench;

/**
 * All that lies in each query's ball or window, ascending by distance and then by id. What overlaps
 * a window is at distance 0. Immutable.
 */
public interface Matches {
  /** Returns the number of queries. */
  int queries();

  /** Returns the number of a query's matches. */
  int count(int query);

  /** Returns the row in the indexed data of a query's match; rank 0 is the nearest. */
  int id(int query, int rank);

  /** Returns the distance to a query's match, as the {@link Metric} defines it. */
  float distance(int query, int rank);

  /** Returns, in a new array, where each query starts in {@link #ids}, and then their length. */
  long[] offsets();

  /** Returns all ids in a new array, query after query. */
  int[] ids();

  /** Returns all distances in a new array, query after query. */
  float[] distances();
}
