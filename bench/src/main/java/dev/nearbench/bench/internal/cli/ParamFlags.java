package dev.nearbench.bench.internal.cli;

import static java.util.stream.Collectors.toMap;

import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads {@code --param}, where a comma starts either another value or another parameter. */
final class ParamFlags {
  private ParamFlags() {}

  /** Turns {@code a=1,2,b=3}, already split at its commas, into each parameter's values. */
  static Map<String, List<String>> parse(List<String> items) {
    Map<String, List<String>> params = new TreeMap<>();
    List<String> values = null;
    for (String item : items) {
      String[] parts = item.split("=", 2);
      if (parts.length == 2) {
        values = params.computeIfAbsent(parts[0].strip(), name -> new ArrayList<>());
      } else if (values == null) {
        throw new IllegalArgumentException("--param has '" + item + "'; write name=value");
      }
      values.add(parts[parts.length - 1].strip());
    }
    return params;
  }

  /** Returns one checked value for each parameter given, for a command that runs only once. */
  static Map<String, String> single(Map<String, List<String>> given, Algorithm algorithm) {
    Map<String, Parameter> known =
        algorithm.parameters().stream()
            .filter(parameter -> parameter.role() != Parameter.Role.CPU)
            .collect(toMap(Parameter::name, parameter -> parameter));
    Map<String, String> params = new TreeMap<>();
    given.forEach(
        (name, values) -> {
          Parameter parameter = known.get(name);
          if (parameter == null) {
            throw Spelling.unknown("parameter", name, new TreeSet<>(known.keySet()));
          }
          if (values.size() > 1) {
            throw new IllegalArgumentException(
                "--param gives " + name + " several values; only 'bench' sweeps");
          }
          params.put(name, parameter.canonical().apply(values.get(0)));
        });
    return params;
  }
}
