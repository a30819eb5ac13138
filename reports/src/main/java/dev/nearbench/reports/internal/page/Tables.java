package dev.nearbench.reports.internal.page;

import static java.util.stream.Collectors.joining;

import dev.nearbench.reports.internal.charts.Plots;
import dev.nearbench.reports.internal.charts.RecallChart;
import dev.nearbench.reports.internal.charts.Sweep;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Timing;
import dev.nearbench.reports.internal.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables drawn from results. */
public final class Tables {
  private Tables() {}

  /** Returns the medians of each problem's methods, for the terminal. */
  public static String summary(Run run) {
    Map<String, List<List<String>>> byProblem = new LinkedHashMap<>();
    for (CellResult result : run.results()) {
      Cell cell = result.cell();
      String heading =
          (cell.label().isEmpty() ? "" : cell.label() + ": ")
              + Words.settings(cell.problem().settings(), " ");
      List<List<String>> rows = byProblem.computeIfAbsent(heading, key -> new ArrayList<>());
      String method = "  " + method(run, cell.method());
      if (result.status() != Status.OK) {
        rows.add(
            List.of(method, "", "", "", "", "", "", "", result.status() + ": " + result.reason()));
      }
      for (Span span : result.headlines()) {
        rows.add(
            List.of(
                method,
                span.phase(),
                median(result.time(span), ""),
                median(Baseline.BEST_CPU.speedUp(run, result, span), "x"),
                median(result.time(Span.WHOLE), ""),
                median(Baseline.BEST_CPU.speedUp(run, result, Span.WHOLE), "x"),
                recall(result),
                ratio(result),
                "ok"));
      }
    }
    List<String> headings =
        List.of(
            "  method",
            "phase",
            "resident ms",
            "vs best CPU",
            "total end-to-end ms",
            "vs best CPU",
            "recall",
            "distance ratio",
            "status");
    return byProblem.entrySet().stream()
        .map(
            problem ->
                problem.getKey()
                    + "\n"
                    + new Table(headings, problem.getValue()).withoutEmptyColumns().toText())
        .collect(joining("\n"));
  }

  /** Returns every timing of a sweep with its speed-ups. */
  static Table timings(Sweep sweep) {
    List<List<String>> rows = new ArrayList<>();
    boolean severalRuns =
        sweep.entries().stream().map(entry -> entry.run().name()).distinct().count() > 1;
    for (Sweep.Entry entry : sweep.entries()) {
      CellResult result = entry.result();
      for (Timing timing : result.timings()) {
        List<String> row = new ArrayList<>();
        row.add(severalRuns ? entry.run().name() : "");
        row.add(result.cell().settings().getOrDefault(sweep.axis(), ""));
        row.add(method(entry.run(), result.cell().method()));
        row.add(timing.span().toString());
        row.add(Words.estimate(timing.estimate()));
        for (Baseline baseline : Baseline.values()) {
          row.add(median(baseline.speedUp(entry.run(), result, timing.span()), "×"));
        }
        row.add(recall(result));
        row.add(ratio(result));
        row.add(result.compileMs() > 0 ? Words.number(result.compileMs()) : "");
        rows.add(row);
      }
    }
    return new Table(
            List.of(
                "run",
                sweep.axis(),
                "method",
                "span",
                "ms (interval)",
                "vs cpu-serial",
                "vs cpu-parallel",
                "vs best CPU",
                "recall",
                "distance ratio",
                "compile ms"),
            rows)
        .withoutEmptyColumns();
  }

  /** Returns each method's fastest value of a setting, where that changes nothing but the time. */
  static Table fastest(Sweep sweep) {
    List<List<String>> rows = new ArrayList<>();
    if (sweep.isOfMethod() && !new RecallChart(sweep).applies()) {
      new Plots(sweep)
          .byLine()
          .forEach(
              (line, entries) ->
                  sweep
                      .spans()
                      .forEach(span -> fastest(sweep, line, entries, span).ifPresent(rows::add)));
    }
    return new Table(
        List.of("method", "span", "fastest " + sweep.axis(), "ms (interval)", "vs the slowest"),
        rows);
  }

  private static Optional<List<String>> fastest(
      Sweep sweep, String line, List<Sweep.Entry> entries, Span span) {
    Function<Sweep.Entry, Estimate> time = entry -> entry.result().time(span).orElseThrow();
    List<Sweep.Entry> ranked =
        entries.stream()
            .filter(entry -> entry.result().time(span).isPresent())
            .sorted(Comparator.comparingDouble(entry -> time.apply(entry).median()))
            .toList();
    if (ranked.size() < 2) {
      return Optional.empty();
    }
    Estimate best = time.apply(ranked.get(0));
    return Optional.of(
        List.of(
            line,
            span.toString(),
            sweep.tick(ranked.get(0)),
            Words.estimate(best),
            Words.number(time.apply(ranked.get(ranked.size() - 1)).over(best).median()) + "×"));
  }

  /** Returns the cells of a sweep that have no time, each with its reason. */
  static Table holes(Sweep sweep) {
    return new Table(
        List.of(sweep.axis(), "method", "status", "reason"),
        sweep.entries().stream()
            .filter(entry -> entry.result().status() != Status.OK)
            .map(
                entry ->
                    List.of(
                        entry.result().cell().settings().getOrDefault(sweep.axis(), ""),
                        method(entry.run(), entry.result().cell().method()),
                        entry.result().status().toString(),
                        entry.result().reason()))
            .toList());
  }

  /** Returns the devices of a machine. */
  static Table devices(Machine machine) {
    return new Table(
        List.of("backend", "device", "kind", "compute units", "memory", "driver"),
        machine.devices().stream()
            .map(
                device ->
                    List.of(
                        device.backend(),
                        device.name(),
                        device.gpu() ? "GPU" : "CPU",
                        Integer.toString(device.computeUnits()),
                        Words.gibibytes(device.memoryBytes()),
                        device.driver()))
            .toList());
  }

  private static String method(Run run, Method method) {
    return (method.algorithm()
            + " on "
            + run.info().machine().label(method.backend())
            + " "
            + Words.settings(method.settings(), " "))
        .strip();
  }

  private static String recall(CellResult result) {
    return result.approximate() ? fourDigits(result.recall()) : "";
  }

  private static String ratio(CellResult result) {
    return fourDigits(result.measures().get(CellResult.DISTANCE_RATIO));
  }

  private static String fourDigits(@Nullable Double value) {
    return value == null ? "" : String.format(Locale.ROOT, "%.4f", value);
  }

  private static String median(Optional<Estimate> estimate, String unit) {
    return estimate.map(value -> Words.number(value.median()) + unit).orElse("");
  }
}
