package dev.nearbench.bench.internal.fork;

import dev.nearbench.reports.internal.model.Cell;
import java.util.List;
import java.util.Map;

/**
 * What a fork is asked to do.
 *
 * @param harness the process that the fork must not outlive
 * @param warmUpDeadlineMs the age of the fork at which it stops waiting for a steady time
 * @param plugins the jars of the user's plugins
 * @param reference the file of the serialised right answer
 * @param notes the file to which each fork adds a line of {@link Notes}
 */
public record ForkRequest(
    Cell cell,
    long seed,
    String reference,
    String notes,
    List<String> plugins,
    long harness,
    long warmUpDeadlineMs) {
  /**
   * What a fork learns outside JMH's iterations.
   *
   * @param warmedUp whether the time was steady before the iterations began
   * @param stepsMs the time of each named step, in one resident call
   */
  public record Notes(
      boolean warmedUp,
      double compileMs,
      Map<String, Double> stepsMs,
      Map<String, Double> measures) {}
}
