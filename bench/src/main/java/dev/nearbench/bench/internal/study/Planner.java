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

  private static final String RECALL = Parameter.RECALL.name();

  /** The recalls that trace a curve. */
  private static final List<String> CURVE =
      List.of("0.5", "0.7", "0.8", "0.9", "0.95", "0.98", "0.99", "0.995", "0.999");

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
        // A method that cannot run leaves one hole, and not one for each point of its curve.
        .filter(
            cell ->
                !(tracesCurve(sweep, algorithm)
                    && !algorithm.effort().orElseThrow().byDefault().isEmpty()
                    && cell.params().containsKey(RECALL)
                    && Catalog.unsupportedReason(cell).isPresent()))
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
    if (family.kind().equals(KnnFamily.KIND)) {
      parameters.put(Problem.BATCH, counts("batch", sweep.batch()));
    }
    checkCount(methods * count(parameters) * count(axes));
    for (Map<String, String> params : combinations(parameters)) {
      for (Map<String, String> at : combinations(axes)) {
        String data = at.getOrDefault("data", "");
        Map<String, String> withFiles = new HashMap<>(params);
        withFiles.putAll(fileSettings(sweep, data, family));
        ToIntFunction<String> size = axis -> Integer.parseInt(at.getOrDefault(axis, "0"));
        Problem asked =
            new Problem(
                family.kind(),
                data,
                size.applyAsInt("n"),
                size.applyAsInt("queries"),
                sweep.dim().isEmpty() ? defaultDim(sweep, data) : size.applyAsInt("dim"),
                size.applyAsInt("k"),
                at.getOrDefault("metric", ""),
                withFiles);
        problems.add(family.withDefaults(withEnoughQueries(asked, sweep), inputs));
      }
    }
    return sweep.n().isEmpty()
        ? problems.stream().map(problem -> withMinN(problem, problems)).toList()
        : problems;
  }

  /** A file's rows must both tune and grade a recall, so more of them are held out as queries. */
  private Problem withEnoughQueries(Problem asked, Sweep sweep) {
    boolean tuned =
        sweep.algorithm().stream()
            .map(Catalog::algorithm)
            .anyMatch(each -> !recalls(sweep, each).isEmpty());
    return tuned
            && asked.queries() == 0
            && Generator.named(asked.data()).isEmpty()
            && Files.isRegularFile(StandardSet.fileOf(asked.data()))
        ? asked.withQueries(inputs.defaultQueries(asked, KnnFamily.TUNED_QUERIES))
        : asked;
  }

  /** Returns whether a sweep leaves both the effort and the recall of a method open. */
  private static boolean tracesCurve(Sweep sweep, Algorithm algorithm) {
    return algorithm
        .effort()
        .filter(
            effort ->
                !sweep.params().containsKey(effort.name()) && !sweep.params().containsKey(RECALL))
        .isPresent();
  }

  /** Returns the recalls that a method's effort is tuned to. */
  private static List<String> recalls(Sweep sweep, Algorithm algorithm) {
    return tracesCurve(sweep, algorithm)
        ? CURVE
        : sweep.params().getOrDefault(RECALL, List.of()).stream()
            .filter(recall -> algorithm.effort().isPresent())
            .map(Parameter.RECALL.canonical())
            .toList();
  }

  /** Returns the combinations of a method's parameters: at given efforts, and at recalls. */
  private static List<Map<String, String>> settings(
      Sweep sweep, Algorithm algorithm, Map<String, List<String>> others) {
    Map<String, List<String>> byEffort = new LinkedHashMap<>(others);
    byEffort.putAll(values(sweep, algorithm, Parameter.Role.SEARCH));
    List<String> recalls = recalls(sweep, algorithm);
    if (recalls.isEmpty()) {
      return combinations(byEffort);
    }
    Parameter effort = algorithm.effort().orElseThrow();
    Map<String, List<String>> byRecall = new LinkedHashMap<>(byEffort);
    byRecall.remove(effort.name());
    byRecall.put(RECALL, recalls);
    // A curve includes the method's default.
    boolean hasEffort =
        sweep.params().containsKey(effort.name())
            || (tracesCurve(sweep, algorithm) && !effort.byDefault().isEmpty());
    return Stream.concat(
            hasEffort ? combinations(byEffort).stream() : Stream.empty(),
            combinations(byRecall).stream())
        .toList();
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
      String backend = BackendName.canonical(name);
      Map<String, List<String>> params = values(sweep, algorithm, Parameter.Role.METHOD);
      params.putAll(
          values(
              sweep,
              algorithm,
              BackendName.isJava(backend) ? Parameter.Role.CPU : Parameter.Role.DEVICE));
      for (int threads : backend.equals("cpu-parallel") ? pools : List.of(0)) {
        settings(sweep, algorithm, params)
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
      if (parameter.role() == role && !parameter.equals(Parameter.RECALL)) {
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
                            value.contains("..") && parameter.byDefault().matches("\\d*|auto")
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
