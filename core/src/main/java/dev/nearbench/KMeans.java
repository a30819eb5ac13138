package dev.nearbench;

import java.util.stream.IntStream;

/**
 * The result of {@link Backend#kMeans}. Each point belongs to its nearest centre, the
 * lower-numbered among equals. A cluster can be empty, as when there are fewer distinct points than
 * clusters. Immutable.
 */
public interface KMeans {
  /** Returns the centres, in float64 if the search for them was. */
  Points centres();

  /** Returns each point's centre as its one neighbour, with the distance to it. */
  Neighbors assignment();

  /** Returns how many times the centres were moved. */
  int iterations();

  /** Returns whether the iterations ended because no point changed its cluster. */
  boolean converged();

  /** Returns a point's cluster. */
  default int label(int id) {
    return assignment().id(id, 0);
  }

  /** Returns every point's cluster, in a new array. */
  default int[] labels() {
    return assignment().ids();
  }

  /** Returns the distance from a point to its centre. */
  default double distance(int id) {
    return assignment().preciseDistance(id, 0);
  }

  /** Returns the sum of the squares of those distances. */
  default double inertia() {
    return IntStream.range(0, assignment().queries())
        .mapToDouble(this::distance)
        .map(each -> each * each)
        .sum();
  }
}
