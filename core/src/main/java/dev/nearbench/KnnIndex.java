package dev.nearbench;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Data prepared for k-nearest-neighbour search on one backend. It may be searched from several
 * threads. After it or its backend is closed, searches throw {@link IllegalStateException}.
 */
public interface KnnIndex extends AutoCloseable {
  /** Returns the number of indexed points. */
  int size();

  /** Returns the dimension of the indexed points. */
  int dim();

  /** Returns the metric that searches use. */
  Metric metric();

  /**
   * Finds the k nearest points to each query.
   *
   * @throws IllegalArgumentException if k is not from 1 to {@link #size()}, the dimensions differ,
   *     a query is not valid in the metric, or the result would not fit a Java array
   */
  default Neighbors search(Points queries, int k) {
    return search(queries, k, SearchOptions.defaults());
  }

  /**
   * Does as {@link #search(Points, int)}, with options.
   *
   * @throws IllegalArgumentException also if an allowed id is no point's, or fewer than k are
   *     allowed
   */
  Neighbors search(Points queries, int k, SearchOptions options);

  /**
   * Does the work of {@link #search}, waits for it, and leaves the result on the backend. A float64
   * result is on the Java heap.
   */
  Resident<Neighbors> searchResident(Points queries, int k);

  /**
   * Finds the k nearest other points to each indexed point. Only the point's own id is left out:
   * its duplicates are reported.
   *
   * @throws IllegalArgumentException if k is not from 1 to {@code size() - 1}
   */
  default Neighbors selfJoin(int k) {
    return selfJoin(k, SearchOptions.defaults());
  }

  /**
   * Does as {@link #selfJoin(int)}, with options. Every point is a query, whether it is allowed or
   * not.
   */
  Neighbors selfJoin(int k, SearchOptions options);

  /**
   * Returns the options of the least effort at which searches for k neighbours reach a recall, by
   * comparing them with exact search on some queries. A thousand queries, like those to come, give
   * the recall to within about 0.005. An exact index returns the defaults.
   *
   * @throws IllegalArgumentException if the recall is not above 0 and up to 1, there is no query,
   *     or {@link #search} would refuse the arguments
   */
  SearchOptions calibrate(Points sampleQueries, int k, double recall);

  /**
   * Writes the index with its points to a file, which {@link Indexes#open} opens on any backend. It
   * replaces an older file only once it is whole.
   */
  void save(Path file) throws IOException;

  /** Releases the index once running searches have ended. Further calls do nothing. */
  @Override
  void close();
}
