package dev.nearbench.bench.internal.fork;

import dev.nearbench.reports.internal.model.Cell;
import java.util.List;
import java.util.Map;

/**
 * What a fork is asked to do.
 *
 * @param harness the process that the fork must not outlive
 * @param plugins the jars of the user's plugins
 * @param reference the file of the serialised right answer
 * @param notes the file to which each fork adds a line of {@link Notes}
 */
public record Job(
    Cell cell, long seed, String reference, String notes, List<String> plugins, long harness) {
  /**
   * What a fork learns outside JMH's iterations.
   *
   * @param stepsMs the time of each named step, in one resident call
   */
  public record Notes(
      double compileMs, Map<String, Double> stepsMs, Map<String, Double> measures) {}
}
