package dev.nearbench.bench.internal.study;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.nearbench.BackendOptions;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.data.StandardSet;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Expands a study into cells: each problem in turn, small to large, with all of its methods. */
public final class Planner {
  /** At a few seconds each, these take a day. */
  private static final int MAX_CELLS = 20_000;

  private final Inputs inputs;
  private final List<String> defaultBackends;

  /** Plans with the given backends for the sweeps that name none. */
  public Planner(Inputs inputs, List<String> defaultBackends) {
    this.inputs = inputs;
    this.defaultBackends = defaultBackends;
  }

  /** Returns the cells, each once. */
  public List<Cell> cells(Study study) {
    Set<Cell> cells = new LinkedHashSet<>();
    for (Sweep sweep : study.sweeps()) {
      checkParameterNames(sweep, study);
      sweep.algorithm().stream()
          .flatMap(name -> cells(sweep, Catalog.algorithm(name)).stream())
          .collect(groupingBy(Cell::problem, LinkedHashMap::new, toList()))
          .values()
          .forEach(cells::addAll);
      checkCount(cells.size());
    }
    if (cells.isEmpty()) {
      throw new IllegalArgumentException(
          "no sweep of the study '" + study.name() + "' suits those algorithms on those backends");
    }
    return List.copyOf(cells);
  }

  /** A --param applies to every sweep, so any one algorithm of the study may own it. */
  private static void checkParameterNames(Sweep sweep, Study study) {
    List<String> known =
        study.sweeps().stream()
            .flatMap(any -> any.algorithm().stream())
            .flatMap(name -> Catalog.algorithm(name).parameters().stream())
            .map(Parameter::name)
            .distinct()
            .toList();
    sweep.params().keySet().forEach(name -> Spelling.oneOf("parameter", name, known));
  }

  private List<Cell> cells(Sweep sweep, Algorithm algorithm) {
    List<Method> methods = methods(sweep, algorithm);
    return problems(sweep, algorithm, methods.size()).stream()
        .flatMap(
            problem -> methods.stream().map(method -> new Cell(sweep.label(), problem, method)))
        .toList();
  }

  private List<Problem> problems(Sweep sweep, Algorithm algorithm, int methods) {
    Family family = Catalog.familyOf(algorithm.name());
    Map<String, List<String>> axes = new LinkedHashMap<>();
    axes.put("data", sweep.data());
    axes.put("metric", sweep.metric());
    axes.put("n", counts("n", sweep.n()));
    axes.put("queries", counts("queries", sweep.queries()));
    axes.put("dim", counts("dim", sweep.dim()));
    axes.put("k", counts("k", sweep.k()));
    List<Problem> problems = new ArrayList<>();
    Map<String, List<String>> parameters = values(sweep, algorithm, Parameter.Role.PROBLEM);
    checkCount(methods * count(parameters) * count(axes));
    for (Map<String, String> params : combinations(parameters)) {
      for (Map<String, String> at : combinations(axes)) {
        String data = at.getOrDefault("data", "");
        Map<String, String> withFiles = new HashMap<>(params);
        withFiles.putAll(fileSettings(sweep, data, family));
        ToIntFunction<String> size = axis -> Integer.parseInt(at.getOrDefault(axis, "0"));
        problems.add(
            family.withDefaults(
                new Problem(
                    family.kind(),
                    data,
                    size.applyAsInt("n"),
                    size.applyAsInt("queries"),
                    sweep.dim().isEmpty() ? defaultDim(sweep, data) : size.applyAsInt("dim"),
                    size.applyAsInt("k"),
                    at.getOrDefault("metric", ""),
                    withFiles),
                inputs));
      }
    }
    return sweep.n().isEmpty()
        ? problems.stream().map(problem -> withMinN(problem, problems)).toList()
        : problems;
  }

  /** Returns the settings that apply only where the data is a file. */
  private static Map<String, String> fileSettings(Sweep sweep, String data, Family family) {
    if (!Files.isRegularFile(StandardSet.fileOf(data))) {
      return Map.of();
    }
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                Inputs.COLUMNS,
                sweep.columns(),
                Inputs.QUERY_FILE,
                sweep.queryFile(),
                Inputs.TRUTH,
                family.kind().equals(KnnFamily.KIND) ? sweep.truth() : ""));
    settings.values().removeIf(String::isEmpty);
    return settings;
  }

  /** Returns 3 if the sweep has a low-dimensional method, or 0 for the family's default. */
  private static int defaultDim(Sweep sweep, String data) {
    boolean spatial =
        sweep.algorithm().stream()
            .anyMatch(name -> !Catalog.algorithm(name).dimensions().equals(Dimensions.ANY));
    return spatial && (data.isEmpty() || Generator.named(data).isPresent()) ? 3 : 0;
  }

  /** A file's default n depends on the number of queries, but must not vary along their sweep. */
  private static Problem withMinN(Problem problem, List<Problem> all) {
    int n =
        all.stream()
            .filter(other -> other.data().equals(problem.data()))
            .mapToInt(Problem::n)
            .min()
            .orElseThrow();
    return problem.withN(n);
  }

  private List<Method> methods(Sweep sweep, Algorithm algorithm) {
    List<Integer> pools =
        sweep.threads().isEmpty()
            ? List.of(BackendOptions.defaults().threads())
            : Quantities.counts("threads", sweep.threads());
    pools.forEach(BackendOptions.defaults()::withThreads);
    List<Method> methods = new ArrayList<>();
    for (String name : sweep.backendsAmong(defaultBackends)) {
      String backend = BackendName.parse(name).toString();
      Map<String, List<String>> params = values(sweep, algorithm, Parameter.Role.METHOD);
      params.putAll(
          values(
              sweep,
              algorithm,
              BackendName.isJava(backend) ? Parameter.Role.CPU : Parameter.Role.DEVICE));
      for (int threads : backend.equals("cpu-parallel") ? pools : List.of(0)) {
        combinations(params)
            .forEach(at -> methods.add(new Method(algorithm.name(), backend, threads, at)));
        checkCount(methods.size());
      }
    }
    return methods.stream().filter(method -> algorithm.runsOn(method.backend())).toList();
  }

  private static Map<String, List<String>> values(
      Sweep sweep, Algorithm algorithm, Parameter.Role role) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Parameter parameter : algorithm.parameters()) {
      if (parameter.role() == role) {
        List<String> byDefault =
            role == Parameter.Role.DEVICE || role == Parameter.Role.CPU
                ? List.of()
                : List.of(parameter.byDefault());
        List<String> given = sweep.params().getOrDefault(parameter.name(), List.of());
        values.put(
            parameter.name(),
            (given.isEmpty() ? byDefault : given)
                .stream()
                    .flatMap(
                        value ->
                            value.contains("..") && parameter.byDefault().matches("\\d+|auto")
                                ? counts(parameter.name(), List.of(value)).stream()
                                : Stream.of(value))
                    .map(parameter.canonical())
                    .toList());
      }
    }
    return values;
  }

  static List<String> counts(String name, List<String> texts) {
    return Quantities.counts(name, texts).stream().map(String::valueOf).toList();
  }

  private static double count(Map<String, List<String>> axes) {
    return axes.values().stream()
        .mapToDouble(values -> Math.max(1, values.size()))
        .reduce(1, (one, other) -> one * other);
  }

  private static void checkCount(double cells) {
    if (cells > MAX_CELLS) {
      throw new IllegalArgumentException(
          "the study has "
              + Formats.number(cells)
              + " cells or more, but the limit is "
              + Formats.number(MAX_CELLS)
              + "; sweep fewer settings at once, or split it");
    }
  }

  /** Returns the cartesian product, last axis fastest. An axis with no values is left out. */
  private static List<Map<String, String>> combinations(Map<String, List<String>> axes) {
    checkCount(count(axes));
    List<Map<String, String>> product = List.of(Map.of());
    for (Map.Entry<String, List<String>> axis : axes.entrySet()) {
      if (!axis.getValue().isEmpty()) {
        product =
            product.stream()
                .flatMap(
                    start ->
                        axis.getValue().stream()
                            .map(
                                value -> {
                                  Map<String, String> longer = new HashMap<>(start);
                                  longer.put(axis.getKey(), value);
                                  return longer;
                                }))
                .toList();
      }
    }
    return product;
  }
}
