package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import java.io.Serializable;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * The input of some cells that can share a build, and how to run them and check them. Only what
 * passes through a stopwatch is timed. In a <em>resident</em> call, inputs are copied to the
 * backend, and outputs back, outside the timer.
 */
public interface Workload {
  /** Computes the right answer for the cell that this was made for. */
  Serializable reference();

  /** Does the work that the cells share. */
  Built build(Backend backend, boolean resident, Stopwatch watch);

  /**
   * Returns the longest build, in milliseconds, that is repeated to get a warm time. A longer one
   * is kept for the rest of its fork.
   */
  default double maxRepeatedBuildMs() {
    return Double.POSITIVE_INFINITY;
  }

  /** Returns false for work that always starts and ends in Java arrays, even on a device. */
  default boolean hasResidentScope() {
    return true;
  }

  /** Releases what it keeps between calls. */
  default void close() {}

  /** What a build made. */
  interface Built {
    /** Does a cell's own work once. */
    Output call(Cell cell, Serializable reference, boolean resident, Stopwatch watch);

    /** Releases it. */
    default void close() {}

    /** Releases it, and returns the memory that it held, if it is an index. */
    default OptionalLong closeAndMeasure() {
      close();
      return OptionalLong.empty();
    }
  }

  /** What one call gave. */
  interface Output {
    /**
     * Returns its measures of accuracy, by the names in {@link CellResult}, if it has any.
     *
     * @throws WrongAnswerException if the output disagrees with the reference
     */
    Map<String, Double> check(Serializable reference);

    /** Returns an output that is either right or wrong. */
    static Output exact(Consumer<Serializable> check) {
      return reference -> {
        check.accept(reference);
        return Map.of();
      };
    }
  }
}
