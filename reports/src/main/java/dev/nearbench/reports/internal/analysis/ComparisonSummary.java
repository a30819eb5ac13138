package dev.nearbench.reports.internal.analysis;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a comparison shows, in sentences and in tables, for the terminal and the report alike. */
public record ComparisonSummary(Comparison comparison) {
  /** Returns the result, and then what qualifies it. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    List<Comparison.Ratio> ratios = comparison.headline();
    for (String scope : List.of(Span.RESIDENT, Span.END_TO_END)) {
      List<Comparison.Ratio> some =
          accurate(ratios).stream().filter(ratio -> ratio.span().scope().equals(scope)).toList();
      if (!some.isEmpty()) {
        findings.add(
            (scope.equals(Span.RESIDENT) ? "Resident, " : "End to end, ")
                + comparison.second().name()
                + " (B) takes "
                + Formats.estimate(Comparison.mean(some))
                + " times as long as "
                + comparison.first().name()
                + " (A), as a geometric mean.");
      }
    }
    if (!ratios.isEmpty()) {
      findings.add(verdicts(ratios));
      leaders().ifPresent(findings::add);
    } else if (comparison.lost().isEmpty() && comparison.lessAccurate().isEmpty()) {
      findings.add(
          "The runs measured no problem in common. Note that --quick changes a study's sizes.");
    }
    if (!ratios.isEmpty() && comparison.ratios().isEmpty()) {
      findings.add(
          "The runs share no cell, so these compare their leading methods on the problems that they share.");
    }
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("Cells that are less accurate in B", (long) comparison.lessAccurate().size());
    counts.put("Cells that have lost their time in B", (long) comparison.lost().size());
    for (Run run : List.of(comparison.first(), comparison.second())) {
      counts.put(
          "Cells of " + run.name() + " that were measured on a busy machine, and may be too slow",
          run.results().stream().filter(CellResult::underLoad).count());
    }
    counts.values().removeIf(count -> count == 0);
    counts.forEach((what, count) -> findings.add(what + ": " + count + "."));
    if (Stream.of(comparison.first(), comparison.second()).anyMatch(Run::hasSingleForkTimings)) {
      findings.add(
          "Some cells ran in one fork, whose interval understates the spread between runs.");
    }
    return findings;
  }

  /** Returns whether each run's leading methods add to what the shared cells show. */
  public boolean hasUnmatched() {
    return !unmatched().rows().isEmpty();
  }

  /** Where the shared cells leave out a run's leading method, such as its GPU, compares those. */
  private Optional<String> leaders() {
    List<Comparison.Ratio> shared = comparison.ratios();
    List<Comparison.Ratio> leading =
        accurate(comparison.ofFastest()).stream()
            .filter(ratio -> ratio.span().equals(Span.WHOLE))
            .toList();
    if (shared.isEmpty() || shared.containsAll(leading)) {
      return Optional.empty();
    }
    return Optional.of(
        "Those times are of the shared cells, on "
            + backends(shared, Comparison.Ratio::second)
            + ". End to end, B's leading methods (on "
            + backends(leading, Comparison.Ratio::second)
            + ") take "
            + Formats.estimate(Comparison.mean(leading))
            + " times as long as A's (on "
            + backends(leading, Comparison.Ratio::first)
            + ").");
  }

  private static String backends(
      List<Comparison.Ratio> ratios, Function<Comparison.Ratio, CellResult> side) {
    return ratios.stream()
        .map(side)
        .map(result -> result.cell().method().backend())
        .distinct()
        .collect(Collectors.joining(" or "));
  }

  private String verdicts(List<Comparison.Ratio> ratios) {
    Map<Comparison.Verdict, Long> counts =
        ratios.stream()
            .collect(
                Collectors.groupingBy(
                    Comparison.Ratio::verdict, TreeMap::new, Collectors.counting()));
    return "The verdicts on B's times, one for each span of a cell, with a tolerance of "
        + Formats.number(100 * comparison.tolerance())
        + "%: "
        + counts.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(Collectors.joining(", "))
        + ".";
  }

  private static List<Comparison.Ratio> accurate(List<Comparison.Ratio> ratios) {
    return ratios.stream()
        .filter(ratio -> ratio.verdict() != Comparison.Verdict.LESS_ACCURATE)
        .toList();
  }

  public Table differences() {
    boolean bothHaveDevices =
        Stream.of(comparison.first(), comparison.second())
            .allMatch(
                run ->
                    run.info().machine().devices().stream()
                        .anyMatch(device -> !BackendName.isJava(device.backend())));
    Map<String, String> first = facts(comparison.first().info(), bothHaveDevices);
    Map<String, String> second = facts(comparison.second().info(), bothHaveDevices);
    return new Table(
        List.of("", "A", "B"),
        Stream.concat(first.keySet().stream(), second.keySet().stream())
            .distinct()
            .map(
                name ->
                    List.of(
                        name, first.getOrDefault(name, "none"), second.getOrDefault(name, "none")))
            .filter(row -> !row.get(1).equals(row.get(2)))
            .toList());
  }

  private static Map<String, String> facts(RunInfo info, boolean withRates) {
    Machine machine = info.machine();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("CPU", machine.cpu() + ", " + machine.threads() + " threads");
    facts.put("memory", Formats.gibibytes(machine.memoryBytes()));
    for (Machine.Device device : machine.devices()) {
      if (!BackendName.isJava(device.backend())) {
        facts.put(device.backend(), device.name() + ", " + Formats.gibibytes(device.memoryBytes()));
        facts.put(device.backend() + " driver", device.driver());
        if (withRates) {
          device
              .ratesInWords()
              .forEach((name, rate) -> facts.put(device.backend() + " " + name, rate));
        }
      }
    }
    facts.put("system", machine.os());
    facts.put("Java", machine.jvm());
    facts.put("JVM options", String.join(" ", info.jvmOptions()));
    facts.put("nearbench", info.version() + " at " + info.commit());
    info.checksums().forEach((file, checksum) -> facts.put("checksum of " + file, checksum));
    facts.put("seed", Long.toString(info.seed()));
    facts.put(
        "forks and JMH",
        (info.study().path("forks").asText() + " " + info.study().path("jmh").asText()).strip());
    return facts;
  }

  public Table ratios(List<Comparison.Ratio> ratios) {
    List<List<String>> rows = new ArrayList<>();
    for (Comparison.Ratio ratio : ratios) {
      rows.add(
          List.of(
              problem(comparison.first(), ratio.first()),
              comparison.methods(ratio.first(), ratio.second()),
              ratio.span().toString(),
              Formats.number(Winners.ms(ratio.first(), ratio.span())),
              Formats.number(Winners.ms(ratio.second(), ratio.span())),
              Formats.number(ratio.ratio().median()),
              Formats.number(ratio.ratio().low()),
              Formats.number(ratio.ratio().high()),
              recall(ratio, ratio.first()),
              recall(ratio, ratio.second()),
              ratio.verdict().toString()));
    }
    return new Table(
        List.of(
            "problem",
            "method",
            "span",
            "A ms",
            "B ms",
            "ratio",
            "low",
            "high",
            "A recall",
            "B recall",
            "verdict"),
        rows);
  }

  private static String recall(Comparison.Ratio ratio, CellResult side) {
    return ratio.first().approximate() || ratio.second().approximate()
        ? Formats.recalls(List.of(side))
        : "";
  }

  public Table losses() {
    Function<CellResult, List<String>> side =
        result ->
            List.of(
                Formats.settings(result.cell().method().settings(), " "),
                Formats.recalls(List.of(result)),
                Formats.distanceRatio(result));
    return new Table(
        List.of(
            "problem",
            "method",
            "A settings",
            "A recall",
            "A distance ratio",
            "B settings",
            "B recall",
            "B distance ratio"),
        comparison.lessAccurate().stream()
            .map(
                loss ->
                    Stream.of(
                            List.of(
                                problem(comparison.second(), loss.second()),
                                method(comparison.second(), loss.second())),
                            side.apply(loss.first()),
                            side.apply(loss.second()))
                        .flatMap(List::stream)
                        .toList())
            .toList());
  }

  /** Returns the geometric means, without the cells that are less accurate in B. */
  public Table means() {
    List<Comparison.Ratio> ratios = accurate(comparison.ratios());
    Map<String, List<Comparison.Ratio>> groups = new TreeMap<>();
    ratios.forEach(
        ratio ->
            groups
                .computeIfAbsent(
                    ratio.second().cell().method().backend() + ", " + ratio.span().scope(),
                    key -> new ArrayList<>())
                .add(ratio));
    List<List<String>> rows = new ArrayList<>();
    BiConsumer<String, List<Comparison.Ratio>> add =
        (name, some) ->
            rows.add(
                List.of(
                    name, Integer.toString(some.size()), Formats.estimate(Comparison.mean(some))));
    groups.forEach(add);
    if (!ratios.isEmpty()) {
      add.accept("all", ratios);
    }
    return new Table(List.of("of", "ratios", "mean (interval)"), rows);
  }

  public Table unmatched() {
    List<List<String>> rows = new ArrayList<>();
    BiFunction<Run, CellResult, Stream<String>> cell =
        (run, result) ->
            Stream.of(problem(run, result), method(run, result), Formats.recall(result));
    BiConsumer<Stream<String>, String> add =
        (named, state) -> rows.add(Stream.concat(named, Stream.of(state)).toList());
    comparison
        .unmatched(true)
        .forEach(result -> add.accept(cell.apply(comparison.first(), result), "only A has a time"));
    comparison
        .unmatched(false)
        .forEach(
            result -> add.accept(cell.apply(comparison.second(), result), "only B has a time"));
    comparison
        .lost()
        .forEach(
            result ->
                add.accept(
                    cell.apply(comparison.second(), result),
                    "B: " + result.status() + ": " + result.reason()));
    return new Table(List.of("problem", "method", "recall", "state"), rows);
  }

  /** Names a problem by its case, and by the settings that vary within that. */
  private static String problem(Run run, CellResult result) {
    Cell cell = result.cell();
    // The peers leave out n, so that it is always shown.
    Stream<Map<String, String>> peers =
        run.problemsOfCase(cell).map(other -> other.withN(0).settings());
    return (cell.label().isEmpty() ? cell.problem().kind() : cell.label())
        + " "
        + Formats.settings(Formats.distinguishing(cell.problem().settings(), peers), " ");
  }

  private static String method(Run run, CellResult result) {
    return run.name(result.cell().method());
  }
}
