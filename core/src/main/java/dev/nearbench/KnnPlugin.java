package dev.nearbench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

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

  /**
   * Returns the parameters of {@link #build} that {@code --param} may sweep, with their defaults.
   */
  default Map<String, String> parameters() {
    return Map.of();
  }

  /**
   * Returns the parameters that need no new index, with their defaults. One index is searched at
   * all their values, through {@link Index#with}.
   */
  default Map<String, String> searchParameters() {
    return Map.of();
  }

  /**
   * Names the search parameter that trades time for recall: a whole number, with more recall the
   * higher it is. The harness can then tune it to a recall, and trace the curve.
   */
  default Optional<String> effortParameter() {
    return Optional.empty();
  }

  /** Returns the name and version of the library behind it, which a run records. */
  default String library() {
    return "";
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
     * Returns k distinct ids for each query in turn, in any order. It is timed as {@code query}. An
     * approximate method that finds fewer fills the row with -1, and loses recall for them.
     */
    int[] search(Points queries, int k);

    /**
     * Returns this index, or a view of it, that searches with these values of the {@link
     * #searchParameters}. It is called outside the timer, and a view is never closed.
     */
    default Index with(Map<String, String> searchParameters) {
      return this;
    }

    /** Returns the highest value that the effort parameter may be tuned to. */
    default int maxEffort() {
      return Integer.MAX_VALUE;
    }

    /**
     * Returns the memory that the index holds, its copy of the points included. By default the
     * harness measures the Java heap that closing it frees.
     */
    default OptionalLong bytes() {
      return OptionalLong.empty();
    }

    /** Releases the index, outside the timer. */
    @Override
    default void close() {}
  }
}
