package dev.nearbench;

/**
 * Points or boxes prepared for window queries on one backend. The index may be searched from
 * several threads. After it or its backend is closed, searches throw {@link IllegalStateException}.
 */
public interface WindowIndex extends AutoCloseable {
  /** Returns the number of indexed points or boxes. */
  int size();

  /** Returns their number of axes. */
  int dim();

  /**
   * Finds all that overlaps or touches each window, ascending by id. A window's sides may be
   * infinite.
   *
   * @throws IllegalArgumentException if the dimensions differ, a window has NaN or ends below its
   *     start, the metric is cosine, haversine or periodic, or the result would not fit a Java
   *     array
   */
  Matches overlapping(Boxes windows);

  /** Does the work of {@link #overlapping}, waits for it, and leaves the result on the backend. */
  Resident<Matches> overlappingResident(Boxes windows);

  /** Releases the index once running searches have ended. Further calls do nothing. */
  @Override
  void close();
}
