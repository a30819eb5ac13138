package dev.nearbench.bench.internal.rival;

import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an outside kNN method says of itself.
 *
 * @param exact whether a missed neighbour is a wrong answer
 * @param metrics the names of those that it takes, or none if it will say so when it builds
 * @param buildParams the default of each parameter, or an empty one if it must be given
 * @param effort the search parameter that trades time for recall
 */
record MethodDescription(
    String name,
    boolean exact,
    List<String> backends,
    List<String> metrics,
    Map<String, String> buildParams,
    Map<String, String> searchParams,
    Optional<String> effort) {
  static final List<String> CPUS = List.of("cpu-serial", "cpu-parallel");

  private static final List<String> BACKENDS =
      List.of("cpu-serial", "cpu-parallel", "cuda", "opencl");

  /** The harness's own settings. */
  private static final List<String> RESERVED =
      List.of(
          "data",
          "n",
          "queries",
          "dim",
          "k",
          "metric",
          "threads",
          Problem.BATCH,
          Parameter.RECALL.name());

  MethodDescription {
    if (!name.matches("[a-z][a-z0-9-]*")) {
      throw new IllegalArgumentException(
          "a plugin is named '" + name + "'; use lower-case letters, digits and hyphens");
    }
    backends.forEach(backend -> Spelling.oneOf("backend of " + name, backend, BACKENDS));
    for (String parameter : searchParams.keySet()) {
      if (RESERVED.contains(parameter) || buildParams.containsKey(parameter)) {
        throw new IllegalArgumentException(
            name
                + " has a search parameter '"
                + parameter
                + "', as another setting is named; rename it");
      }
    }
    if (effort.isPresent() && !searchParams.getOrDefault(effort.get(), "?").matches("\\d*|auto")) {
      throw new IllegalArgumentException(
          "the effort of "
              + name
              + ", '"
              + effort.get()
              + "', must be a search parameter that is a whole number");
    }
  }

  /** Describes a method with no parameters. */
  static MethodDescription plain(
      String name, boolean exact, List<String> backends, List<String> metrics) {
    return new MethodDescription(
        name, exact, backends, metrics, Map.of(), Map.of(), Optional.empty());
  }

  Algorithm toAlgorithm(String summary, String needs) {
    List<Parameter> build = parameters(buildParams, Parameter.Role.METHOD);
    List<Parameter> search = parameters(searchParams, Parameter.Role.SEARCH);
    String limits =
        Stream.of(exact ? "exact" : "approximate", String.join(", ", metrics), needs)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    return new Algorithm(
            name, summary, limits, false, Stream.concat(build.stream(), search.stream()).toList())
        .only(backends)
        .tunedBy(
            search.stream().filter(each -> effort.equals(Optional.of(each.name()))).findFirst());
  }

  private List<Parameter> parameters(Map<String, String> defaults, Parameter.Role role) {
    return new TreeMap<>(defaults)
        .entrySet().stream()
            .map(entry -> parameter(entry.getKey(), role, entry.getValue()))
            .toList();
  }

  private Parameter parameter(String key, Parameter.Role role, String byDefault) {
    if (effort.equals(Optional.of(key))) {
      return new Parameter(
          key,
          role,
          byDefault,
          "its effort",
          value ->
              value.equals(byDefault) ? value : Integer.toString(Quantities.count(key, value)));
    }
    return new Parameter(
        key,
        role,
        byDefault,
        role == Parameter.Role.SEARCH ? "of the search" : "of the build",
        UnaryOperator.identity());
  }
}
