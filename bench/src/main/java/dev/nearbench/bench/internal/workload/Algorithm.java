package dev.nearbench.bench.internal.workload;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.reports.internal.model.Cell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An algorithm as users name it.
 *
 * @param marksPhases whether it marks named steps, which are then timed too
 * @param onlyOn the kinds of backend that a rival runs on, or none for all
 * @param index the description of the index that it searches, if that is one of ours
 * @param effort the search parameter that trades time for recall
 */
public record Algorithm(
    String name,
    String summary,
    String limits,
    boolean marksPhases,
    List<Parameter> parameters,
    List<String> onlyOn,
    Optional<IndexType> index,
    Optional<Parameter> effort) {
  /** Makes an algorithm that runs on every backend. */
  public Algorithm(
      String name, String summary, String limits, boolean marksPhases, List<Parameter> parameters) {
    this(
        name,
        summary,
        limits,
        marksPhases,
        parameters,
        List.of(),
        Optional.empty(),
        Optional.empty());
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
        Optional.of(type),
        effort);
  }

  /** Returns this algorithm as a rival that runs on some kinds of backend. */
  public Algorithm only(List<String> backends) {
    return new Algorithm(name, summary, limits, marksPhases, parameters, backends, index, effort);
  }

  /** Returns this algorithm with an effort parameter, in whose place a recall may be given. */
  public Algorithm tunedBy(Optional<Parameter> parameter) {
    List<Parameter> all =
        Stream.concat(parameters.stream(), parameter.map(some -> Parameter.RECALL).stream())
            .toList();
    return new Algorithm(name, summary, limits, marksPhases, all, onlyOn, index, parameter);
  }

  /** Returns those of a cell's parameters that are, or are not, search parameters. */
  public Map<String, String> paramsOf(Cell cell, boolean search) {
    Map<String, String> params = new TreeMap<>(cell.method().params());
    params
        .keySet()
        .removeIf(
            key ->
                search
                    != parameters.stream()
                        .anyMatch(
                            each ->
                                each.name().equals(key) && each.role() == Parameter.Role.SEARCH));
    return params;
  }

  /** Returns the dimensions that it takes, if it works on points. */
  public Dimensions dimensions() {
    return index.map(IndexType::dimensions).orElse(Dimensions.ANY);
  }

  /** Returns whether it runs on a backend. */
  public boolean runsOn(String backend) {
    // The algorithms that can be limited to part of a device are those that run in shards.
    return BackendName.isGroup(backend)
        ? parameters.contains(DeviceParameters.MEMORY)
        : onlyOn.isEmpty() || onlyOn.contains(BackendName.parse(backend).family());
  }
}
