package dev.nearbench.bench.internal.workload;

import dev.nearbench.internal.BackendName;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.spatial.Dimensions;
import java.util.List;

/**
 * An algorithm as users name it.
 *
 * @param steps whether it marks named steps, which are then timed too
 * @param onlyOn the kinds of backend that a rival runs on, or none for all
 * @param dimensions those that it takes, if it works on points
 */
public record Algorithm(
    String name,
    String summary,
    String limits,
    boolean steps,
    List<Parameter> parameters,
    List<String> onlyOn,
    Dimensions dimensions) {
  /** Makes an algorithm that runs on every backend. */
  public Algorithm(
      String name, String summary, String limits, boolean steps, List<Parameter> parameters) {
    this(name, summary, limits, steps, parameters, List.of(), Dimensions.ANY);
  }

  /** Returns this algorithm for points of some dimensions, which its limits then state. */
  public Algorithm taking(Dimensions some) {
    return new Algorithm(name, summary, some + "; " + limits, steps, parameters, onlyOn, some);
  }

  /** Returns this algorithm as a rival that runs on some kinds of backend. */
  public Algorithm only(List<String> backends) {
    return new Algorithm(name, summary, limits, steps, parameters, backends, dimensions);
  }

  /** Returns whether it runs on a backend. */
  public boolean runsOn(String backend) {
    return onlyOn.isEmpty() || onlyOn.contains(BackendName.parse(backend).family());
  }
}
