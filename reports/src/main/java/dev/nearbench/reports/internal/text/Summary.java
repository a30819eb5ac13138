package dev.nearbench.reports.internal.text;

import dev.nearbench.reports.internal.analysis.TradeoffSummary;
import dev.nearbench.reports.internal.analysis.Verdict;
import dev.nearbench.reports.internal.files.TableFormats;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run for the terminal. */
public final class Summary {
  private static final List<String> HEADINGS =
      List.of(
          "method",
          "phase",
          "resident ms",
          "vs best CPU",
          "total end-to-end ms",
          "vs best CPU",
          "recall",
          "distance ratio",
          "status");

  private Summary() {}

  /**
   * Returns the medians of each problem's methods, then the methods at equal recall, and the
   * verdicts on the study's claims. Cells that were skipped for lack of time are only counted.
   */
  public static String of(Run run) {
    Map<String, List<List<String>>> byProblem = new LinkedHashMap<>();
    Map<String, Integer> skippedByReason = new LinkedHashMap<>();
    for (CellResult result : run.results()) {
      if (result.status() == Status.TIMEOUT && !result.attempted()) {
        skippedByReason.merge(result.reason(), 1, Integer::sum);
        continue;
      }
      Cell cell = result.cell();
      String heading =
          (cell.label().isEmpty() ? "" : cell.label() + ": ")
              + Formats.settings(cell.problem().settings(), " ");
      byProblem.computeIfAbsent(heading, key -> new ArrayList<>()).addAll(rows(run, result));
    }
    Stream<String> tradeoffs =
        Tradeoff.findIn(List.of(run)).stream()
            .filter(Tradeoff::isRecallStudy)
            .map(Summary::atEqualRecall);
    return Stream.of(
            byProblem.entrySet().stream()
                .map(
                    problem ->
                        problem.getKey()
                            + "\n"
                            + TableFormats.text(
                                    new Table(HEADINGS, problem.getValue()).withoutEmptyColumns())
                                .indent(2)),
            tradeoffs,
            Verdict.all(run).stream()
                .map(
                    verdict ->
                        verdict.claim().says()
                            + "\n  "
                            + verdict.outcome()
                            + ": "
                            + verdict.evidence()
                            + "\n"),
            skippedByReason.entrySet().stream()
                .map(
                    each ->
                        each.getValue()
                            + " of "
                            + run.results().size()
                            + " cells: "
                            + each.getKey()
                            + "\n"))
        .flatMap(some -> some)
        .collect(Collectors.joining("\n"));
  }

  private static String atEqualRecall(Tradeoff tradeoff) {
    TradeoffSummary summary = new TradeoffSummary(tradeoff);
    return "At equal recall, end to end: "
        + Formats.settings(tradeoff.problem().settings(), " ")
        + "\n"
        + (TableFormats.text(summary.table()) + "\n" + String.join("\n", summary.findings()))
            .indent(2);
  }

  private static List<List<String>> rows(Run run, CellResult result) {
    String method = run.name(result);
    if (result.status() != Status.OK) {
      return List.of(
          List.of(method, "", "", "", "", "", "", "", result.status() + ": " + result.reason()));
    }
    return result.headlineSpans().stream()
        .map(
            span ->
                List.of(
                    method,
                    span.phase(),
                    Formats.median(result.time(span), ""),
                    Formats.median(Baseline.BEST_CPU.speedUp(run, result, span), "x"),
                    Formats.median(result.time(Span.WHOLE), ""),
                    Formats.median(Baseline.BEST_CPU.speedUp(run, result, Span.WHOLE), "x"),
                    Formats.recall(result),
                    Formats.distanceRatio(result),
                    result.underLoad() ? "ok, but " + Formats.load(result) : "ok"))
        .toList();
  }
}
