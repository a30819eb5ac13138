package dev.nearbench.reports.internal.page;

import dev.nearbench.reports.internal.analysis.Winners;
import dev.nearbench.reports.internal.charts.SweepPlots;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of a report. */
final class Tables {
  /** If no method reaches this share of the ceiling, something else limits them all. */
  private static final double MIN_CEILING_SHARE = 0.25;

  private Tables() {}

  /**
   * Returns each problem's leading method, and what it leads. Where recall decides that, there is
   * none.
   */
  static Table winners(List<Run> runs) {
    List<List<String>> rows = new ArrayList<>();
    List<Problem> byRecall =
        Tradeoff.findIn(runs).stream()
            .filter(Tradeoff::isRecallStudy)
            .map(Tradeoff::problem)
            .toList();
    for (Run run : runs) {
      Map<Problem, List<CellResult>> problems = Winners.byProblem(run);
      problems.keySet().removeAll(byRecall);
      problems.forEach(
          (problem, results) -> {
            for (Span span : Winners.spans(results.stream())) {
              Winners.among(results.stream(), span)
                  .ifPresent(
                      winner ->
                          rows.add(
                              List.of(
                                  runs.size() > 1 ? run.name() : "",
                                  problem.kind() + ": " + Formats.settings(problem.settings(), " "),
                                  span.toString(),
                                  run.name(winner),
                                  Winners.standing(results, span),
                                  Formats.median(winner.time(span), ""),
                                  Formats.median(Baseline.BEST_CPU.speedUp(run, winner, span), "×"),
                                  Formats.recall(winner))));
            }
          });
    }
    return new Table(
            List.of("run", "problem", "span", "method", "standing", "ms", "vs best CPU", "recall"),
            rows)
        .withoutEmptyColumns();
  }

  /**
   * Returns a row for each cell that has a time. Its phases are resident, and its speed-ups end to
   * end.
   */
  static Table cells(SweepResults sweep) {
    List<Span> spans =
        Stream.concat(
                Stream.of(Span.BUILD, Span.INSERT, Span.QUERY, Span.TOTAL)
                    .map(phase -> new Span(phase, Span.RESIDENT)),
                Stream.of(Span.WHOLE))
            .toList();
    List<String> headings =
        new ArrayList<>(List.of("build ms", "insert ms", "query ms", "total ms", "end-to-end ms"));
    headings.addAll(List.of("vs serial", "vs parallel", "recall"));
    return ofEntries(
        sweep,
        headings,
        entry -> {
          CellResult result = entry.result();
          List<String> row = new ArrayList<>();
          spans.forEach(span -> row.add(Formats.median(result.time(span), "")));
          for (Baseline baseline : List.of(Baseline.SERIAL, Baseline.PARALLEL)) {
            row.add(Formats.median(baseline.speedUp(entry.run(), result, Span.WHOLE), "×"));
          }
          row.add(Formats.recall(result));
          return Stream.of(row).filter(unused -> result.status() == Status.OK);
        });
  }

  /** Returns every timing of a sweep with its interval and its speed-ups. */
  static Table timings(SweepResults sweep) {
    return ofEntries(
        sweep,
        List.of(
            "span",
            "ms (interval)",
            "vs cpu-serial",
            "vs cpu-parallel",
            "vs best CPU",
            "recall",
            "distance ratio"),
        entry ->
            entry.result().timings().stream()
                .map(
                    timing ->
                        Stream.of(
                                Stream.of(
                                    timing.span().toString(), Formats.estimate(timing.estimate())),
                                Stream.of(Baseline.values())
                                    .map(
                                        baseline ->
                                            Formats.median(
                                                baseline.speedUp(
                                                    entry.run(), entry.result(), timing.span()),
                                                "×")),
                                Stream.of(
                                    Formats.recall(entry.result()),
                                    Formats.distanceRatio(entry.result())))
                            .flatMap(some -> some)
                            .toList()));
  }

  /** Returns what each cell used of its device. */
  static Table resources(SweepResults sweep) {
    boolean nearCeiling =
        sweep.entries().stream()
            .anyMatch(
                entry ->
                    entry.result().measures().getOrDefault(CellResult.CEILING_SHARE, 0.0)
                        >= MIN_CEILING_SHARE);
    return ofEntries(
        sweep,
        List.of(
            "compile ms",
            "peak MiB",
            "% of ceiling",
            "joules",
            "MHz",
            "% throttled",
            "% CPU of other processes",
            "index MiB",
            "queries compared",
            "standard error of recall"),
        entry -> {
          BiFunction<String, Double, String> measure =
              (name, scale) ->
                  Optional.ofNullable(entry.result().measures().get(name))
                      .map(value -> Formats.number(value * scale))
                      .orElse("");
          return Stream.of(entry.result().compileMs())
              .filter(
                  compile ->
                      compile > 0
                          || entry.result().underLoad()
                          || entry.result().measures().containsKey(CellResult.CEILING_SHARE)
                          || entry.result().measures().containsKey(CellResult.COMPARED))
              .map(
                  compile ->
                      List.of(
                          compile > 0 ? Formats.number(compile) : "",
                          measure.apply(CellResult.PEAK_BYTES, 0x1p-20),
                          nearCeiling ? measure.apply(CellResult.CEILING_SHARE, 100.0) : "",
                          measure.apply(CellResult.ENERGY, 1.0),
                          measure.apply(CellResult.CLOCK, 1.0),
                          measure.apply(CellResult.THROTTLED, 100.0),
                          entry.result().underLoad()
                              ? measure.apply(CellResult.OTHER_LOAD, 100.0)
                              : "",
                          measure.apply(CellResult.INDEX_BYTES, 0x1p-20),
                          measure.apply(CellResult.COMPARED, 1.0),
                          measure.apply(CellResult.RECALL_ERROR, 1.0)));
        });
  }

  /** Returns the cells of a sweep that have no time, each with its reason. */
  static Table holes(SweepResults sweep) {
    return ofEntries(
        sweep,
        List.of("status", "reason"),
        entry ->
            Stream.of(entry.result())
                .filter(result -> result.status() != Status.OK)
                .map(result -> List.of(result.status().toString(), result.reason())));
  }

  /** Returns each method's fastest value of a setting, where that changes nothing but the time. */
  static Table bestSettings(SweepResults sweep) {
    List<List<String>> rows = new ArrayList<>();
    if (sweep.variesMethod() && !sweep.tradesRecall()) {
      new SweepPlots(sweep)
          .byLine()
          .forEach(
              (line, entries) -> {
                for (Span span : sweep.spans()) {
                  List<SweepResults.Entry> ranked =
                      entries.stream()
                          .filter(entry -> entry.result().time(span).isPresent())
                          .sorted(
                              Comparator.comparingDouble(entry -> Winners.ms(entry.result(), span)))
                          .toList();
                  if (ranked.size() > 1) {
                    CellResult best = ranked.get(0).result();
                    double lead =
                        Winners.ms(ranked.get(ranked.size() - 1).result(), span)
                            / Winners.ms(best, span);
                    rows.add(
                        List.of(
                            line,
                            span.toString(),
                            sweep.tick(ranked.get(0)),
                            Formats.estimate(best.time(span).orElseThrow()),
                            Formats.number(lead) + "×",
                            Formats.recall(best)));
                  }
                }
              });
    }
    return new Table(
            List.of(
                "method",
                "span",
                "fastest " + sweep.axis(),
                "ms (interval)",
                "vs the slowest",
                "recall"),
            rows)
        .withoutEmptyColumns();
  }

  /** Returns the devices of a machine, with their measured rates. */
  static Table devices(Machine machine) {
    List<String> rates =
        machine.devices().stream()
            .flatMap(device -> device.ratesInWords().keySet().stream())
            .distinct()
            .toList();
    return new Table(
        Stream.concat(
                Stream.of("backend", "device", "kind", "compute units", "memory", "driver"),
                rates.stream())
            .toList(),
        machine.devices().stream()
            .map(
                device ->
                    Stream.concat(
                            Stream.of(
                                device.backend(),
                                device.name(),
                                device.gpu() ? "GPU" : "CPU",
                                Integer.toString(device.computeUnits()),
                                Formats.gibibytes(device.memoryBytes()),
                                device.driver()),
                            rates.stream()
                                .map(rate -> device.ratesInWords().getOrDefault(rate, "")))
                        .toList())
            .toList());
  }

  /** Each row starts by naming its entry. */
  private static Table ofEntries(
      SweepResults sweep,
      List<String> headings,
      Function<SweepResults.Entry, Stream<List<String>>> rows) {
    boolean severalRuns = sweep.runs().size() > 1;
    return new Table(
            Stream.concat(Stream.of("run", sweep.axis(), "method"), headings.stream()).toList(),
            sweep.entries().stream()
                .flatMap(
                    entry -> {
                      List<String> name =
                          List.of(
                              severalRuns ? entry.run().name() : "",
                              sweep.ticks().size() > 1 ? sweep.tick(entry) : "",
                              entry.run().name(entry.result()));
                      return rows.apply(entry)
                          .map(row -> Stream.concat(name.stream(), row.stream()).toList());
                    })
                .toList())
        .withoutEmptyColumns();
  }
}
