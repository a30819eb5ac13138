package dev.nearbench.bench.internal.workload;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import java.util.List;
import java.util.Optional;

/**
 * An algorithm as users name it.
 *
 * @param marksPhases whether it marks named steps, which are then timed too
 * @param onlyOn the kinds of backend that a rival runs on, or none for all
 * @param index the description of the index that it searches, if that is one of ours
 */
public record Algorithm(
    String name,
    String summary,
    String limits,
    boolean marksPhases,
    List<Parameter> parameters,
    List<String> onlyOn,
    Optional<IndexType> index) {
  /** Makes an algorithm that runs on every backend. */
  public Algorithm(
      String name, String summary, String limits, boolean marksPhases, List<Parameter> parameters) {
    this(name, summary, limits, marksPhases, parameters, List.of(), Optional.empty());
  }

  /** Returns this algorithm as a search of an index, whose dimensions its limits then state. */
  public Algorithm searching(IndexType type) {
    return new Algorithm(
        name,
        summary,
        type.dimensions() + "; " + limits,
        marksPhases,
        parameters,
        onlyOn,
        Optional.of(type));
  }

  /** Returns this algorithm as a rival that runs on some kinds of backend. */
  public Algorithm only(List<String> backends) {
    return new Algorithm(name, summary, limits, marksPhases, parameters, backends, index);
  }

  /** Returns the dimensions that it takes, if it works on points. */
  public Dimensions dimensions() {
    return index.map(IndexType::dimensions).orElse(Dimensions.ANY);
  }

  /** Returns whether it runs on a backend. */
  public boolean runsOn(String backend) {
    return onlyOn.isEmpty() || onlyOn.contains(BackendName.parse(backend).family());
  }
}
