package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.internal.conformance.WrongAnswerException;
import java.io.Serializable;
import java.util.OptionalDouble;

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

  /** What one call gave. */
  interface Output {
    /**
     * Returns the recall, where the problem has one.
     *
     * @throws WrongAnswerException if the output disagrees with the reference
     */
    OptionalDouble check(Serializable reference);
  }
}
