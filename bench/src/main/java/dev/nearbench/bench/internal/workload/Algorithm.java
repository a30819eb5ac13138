package dev.nearbench.bench.internal.workload;

import java.util.List;

/**
 * An algorithm as users name it.
 *
 * @param steps whether it marks named steps, which are then timed too
 * @param onlyOn the one backend that a rival runs on, or empty
 */
public record Algorithm(
    String name,
    String summary,
    String limits,
    boolean steps,
    List<Parameter> parameters,
    String onlyOn) {
  /** Makes an algorithm that runs on every backend. */
  public Algorithm(
      String name, String summary, String limits, boolean steps, List<Parameter> parameters) {
    this(name, summary, limits, steps, parameters, "");
  }

  /** Returns whether it runs on a backend. */
  public boolean runsOn(String backend) {
    return onlyOn.isEmpty() || onlyOn.equals(backend);
  }
}
