package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.reports.internal.model.CellResult;
import java.io.Serializable;
import java.util.Map;
import java.util.function.Consumer;

/** One cell's input, and how to run it and check it. */
public interface Workload {
  /** Computes the right answer with no backend's help. All cells of a problem share it. */
  Serializable reference();

  /**
   * Does the work once. Only what passes through the stopwatch is timed.
   *
   * @param resident whether inputs are copied to the backend, and outputs back, outside the timer
   */
  Output run(Backend backend, boolean resident, Stopwatch watch);

  /** Returns false for work that always starts and ends in Java arrays, even on a device. */
  default boolean hasResidentScope() {
    return true;
  }

  /** Releases what it keeps between calls. */
  default void close() {}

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
