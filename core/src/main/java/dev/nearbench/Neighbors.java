package dev.nearbench;

/** The k neighbours of each query, nearest first, the lower id first among equals. Immutable. */
public interface Neighbors {
  /** Returns the number of queries. */
  int queries();

  /** Returns the number of neighbours of each query. */
  int k();

  /** Returns the row in the indexed data of a query's neighbour; rank 0 is the nearest. */
  int id(int query, int rank);

  /** Returns the distance to a query's neighbour, as the {@link Metric} defines it. */
  float distance(int query, int rank);

  /**
   * Returns the distance with all its digits, where the search was in float64; otherwise {@link
   * #distance}.
   */
  default double preciseDistance(int query, int rank) {
    return distance(query, rank);
  }

  /** Returns whether the search was in float64. */
  default boolean isFloat64() {
    return false;
  }

  /** Returns all ids in a new array, query after query. */
  int[] ids();

  /** Returns all distances in a new array, query after query. */
  float[] distances();
}
