package dev.nearbench;

/**
 * Data prepared for radius search on one backend. A radius is a distance, not its square, and a
 * point is inside when its reported distance is at most that. A search in float32 rounds the radius
 * to float32. The index may be searched from several threads. After it or its backend is closed,
 * searches throw {@link IllegalStateException}.
 */
public interface RadiusIndex extends AutoCloseable {
  /** Returns the number of indexed points. */
  int size();

  /** Returns the dimension of the indexed points. */
  int dim();

  /** Returns the metric that searches use. */
  Metric metric();

  /**
   * Finds every point within a radius of each query.
   *
   * @throws IllegalArgumentException if the radius is negative or NaN, the dimensions differ, a
   *     query is not valid in the metric, or the result would not fit a Java array
   */
  default Matches within(Points queries, double radius) {
    return within(queries, radius, SearchOptions.defaults());
  }

  /** Does as {@link #within(Points, double)}, with options. */
  Matches within(Points queries, double radius, SearchOptions options);

  /** Does the work of {@link #within}, waits for it, and leaves the result on the backend. */
  Resident<Matches> withinResident(Points queries, double radius);

  /** Finds the other points within a radius of each indexed point, its duplicates among them. */
  default Matches selfWithin(double radius) {
    return selfWithin(radius, SearchOptions.defaults());
  }

  /**
   * Does as {@link #selfWithin(double)}, with options. Every point is a query, whether it is
   * allowed or not.
   */
  Matches selfWithin(double radius, SearchOptions options);

  /** Counts the points that {@link #within} would list for each query, however many they are. */
  default int[] countWithin(Points queries, double radius) {
    return countWithin(queries, radius, SearchOptions.defaults());
  }

  /** Does as {@link #countWithin(Points, double)}, with options. */
  int[] countWithin(Points queries, double radius, SearchOptions options);

  /**
   * Counts the points that {@link #selfWithin(double, SearchOptions)} would list for each indexed
   * point.
   */
  int[] selfCountWithin(double radius, SearchOptions options);

  /** Does the work of {@link #countWithin}, waits for it, and leaves the result on the backend. */
  Resident<int[]> countWithinResident(Points queries, double radius);

  /** Releases the index once running searches have ended. Further calls do nothing. */
  @Override
  void close();
}
