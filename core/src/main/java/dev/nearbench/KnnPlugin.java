package dev.nearbench;

import java.util.List;
import java.util.Map;

/**
 * A kNN method of your own, for the harness to check and chart beside nearbench's. Name the class
 * in your jar's {@code META-INF/services/dev.nearbench.KnnPlugin}, and pass the jar to {@code
 * --plugin}.
 */
public interface KnnPlugin {
  /** Returns the algorithm's name, of lower-case letters, digits and hyphens. */
  String name();

  /** Returns whether a missed neighbour is a wrong answer. Otherwise its recall is measured. */
  boolean exact();

  /** Returns the parameters that {@code --param} may sweep, with their defaults. */
  default Map<String, String> parameters() {
    return Map.of();
  }

  /** Returns where it computes, out of cpu-serial, cpu-parallel, cuda and opencl. */
  default List<String> backends() {
    return List.of("cpu-serial");
  }

  /**
   * Does all the work on the data, which is timed as {@code build}.
   *
   * @param backend the cell's, to call or to ignore; its compute units are the threads to use on a
   *     CPU
   * @throws UnsupportedOperationException with the reason, for a metric or shape that it lacks
   */
  Index build(Backend backend, Points data, Metric metric, Map<String, String> parameters);

  /** What {@link #build} makes. */
  @FunctionalInterface
  interface Index extends AutoCloseable {
    /**
     * Returns k distinct ids for each query in turn, in any order. It is timed as {@code query}.
     */
    int[] search(Points queries, int k);

    /** Releases the index, outside the timer. */
    @Override
    default void close() {}
  }
}
