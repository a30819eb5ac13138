package dev.nearbench.bench.internal.workload;

import dev.nearbench.internal.spatial.Dimensions;
import java.util.List;

/**
 * An algorithm as users name it.
 *
 * @param steps whether it marks named steps, which are then timed too
 * @param onlyOn the one backend that a rival runs on, or empty
 * @param dimensions those that it takes, if it works on points
 */
public record Algorithm(
    String name,
    String summary,
    String limits,
    boolean steps,
    List<Parameter> parameters,
    String onlyOn,
    Dimensions dimensions) {
  /** Makes an algorithm that runs on every backend. */
  public Algorithm(
      String name, String summary, String limits, boolean steps, List<Parameter> parameters) {
    this(name, summary, limits, steps, parameters, "", Dimensions.ANY);
  }

  /** Returns this algorithm for points of some dimensions, which its limits then state. */
  public Algorithm taking(Dimensions some) {
    return new Algorithm(name, summary, some + "; " + limits, steps, parameters, onlyOn, some);
  }

  /** Returns this algorithm as a rival that runs on one backend. */
  public Algorithm only(String backend) {
    return new Algorithm(name, summary, limits, steps, parameters, backend, dimensions);
  }

  /** Returns whether it runs on a backend. */
  public boolean runsOn(String backend) {
    return onlyOn.isEmpty() || onlyOn.equals(backend);
  }
}
