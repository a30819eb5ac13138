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

  /** Returns, in a new array, where each query starts in {@link #ids}, and then their length. */
  default long[] offsets() {
    long[] offsets = new long[queries() + 1];
    for (int query = 0; query < queries(); query++) {
      offsets[query + 1] = offsets[query] + count(query);
    }
    return offsets;
  }

  /** Returns all ids in a new array, query after query. */
  default int[] ids() {
    int[] ids = new int[(int) offsets()[queries()]];
    for (int query = 0, at = 0; query < queries(); query++) {
      for (int rank = 0, count = count(query); rank < count; rank++) {
        ids[at++] = id(query, rank);
      }
    }
    return ids;
  }

  /** Returns all distances in a new array, query after query. */
  default float[] distances() {
    float[] distances = new float[(int) offsets()[queries()]];
    for (int query = 0, at = 0; query < queries(); query++) {
      for (int rank = 0, count = count(query); rank < count; rank++) {
        distances[at++] = distance(query, rank);
      }
    }
    return distances;
  }
}
