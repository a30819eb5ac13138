package dev.nearbench.reports.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.reports.internal.analysis.TradeoffSummary;
import dev.nearbench.reports.internal.charts.Figures;
import dev.nearbench.reports.internal.charts.Palette;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Timing;
import dev.nearbench.reports.internal.model.Tradeoff;
import dev.nearbench.reports.internal.page.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TradeoffTest {
  private static final Problem PROBLEM =
      new Problem("knn", "manifold", 100_000, 1000, 8, 10, "l2", Map.of());

  private final Run run =
      Runs.run(
          result("brute-force", Map.of(), 1, 0, 100),
          result("graph", Map.of("ef", "10"), 0.9, 900, 1),
          result("graph", Map.of("ef", "20"), 0.8, 900, 2),
          result("graph", Map.of("ef", "80"), 0.999, 900, 100),
          result("lists", Map.of("probes", "1"), 0.5, 50, 4),
          result("lists", Map.of("probes", "9"), 0.95, 50, 50));

  @Test
  void methodsWithDifferentParametersShareOneSectionAndNoOther(@TempDir Path folder)
      throws IOException {
    Report.write(List.of(run), folder);
    assertThat(SweepResults.findIn(List.of(run))).isEmpty();
    assertThat(folder.resolve("charts/1-recall-against-speed-end-to-end.csv"))
        .content()
        .contains("ef=10", "ef=80", "probes=1", "probes=9", "exact")
        .doesNotContain("ef=20");
    assertThat(folder.resolve("charts/1-build-time.svg")).exists();
  }

  @Test
  void methodsWithOneRecallEachHaveNoChartInViewAndOneSentence() {
    Tradeoff dots =
        Tradeoff.findIn(
                List.of(
                    Runs.run(
                        result("brute-force", Map.of(), 1, 0, 1),
                        result("brute-force-merge", Map.of(), 1, 0, 2),
                        result("lists", Map.of(), 0.95, 50, 50))))
            .get(0);
    Figures figures = Figures.of(dots, new Palette(List.of(dots)));
    assertThat(figures.first()).isEmpty();
    assertThat(figures.more()).isNotEmpty();
    assertThat(new TradeoffSummary(dots).findings())
        .hasSize(2)
        .first()
        .asString()
        .startsWith("At recall 0.9, 0.95 or 0.99, with 1,000 queries a call, brute-force on");
  }

  @Test
  void speedAtARecallIsInterpolatedAndNeverExtrapolated() {
    Table table = new TradeoffSummary(Tradeoff.findIn(List.of(run)).get(0)).table();
    // 0.99 is halfway from 0.9 to 0.999, so its rate is the geometric mean of theirs.
    assertThat(table.rows().get(1))
        .startsWith("graph on cpu-serial", "1,000,000", "500,000", "100,000");
    assertThat(table.rows().get(2)).containsSequence("20,000", "not measured");
  }

  @Test
  void findingsCompareAtEqualRecallAndSayWhenABuildIsRepaid() {
    assertThat(
            String.join(" ", new TradeoffSummary(Tradeoff.findIn(List.of(run)).get(0)).findings()))
        .contains(
            "At recall 0.95, with 1,000 queries a call, graph on cpu-serial answers 500,000 queries a second, 25 times as many as the next, lists",
            "At recall 0.99, with 1,000 queries a call, graph on cpu-serial answers 100,000 queries a second, 10 times as many as the next, brute-force",
            "graph on cpu-serial repays its build after about 9.2k queries",
            "lists on cpu-serial repays its build after about 1k queries");
  }

  @Test
  void anIndexThatAlsoBuildsSoonerHasNothingToRepay() {
    Run quick =
        Runs.run(result("kd-tree", Map.of(), 1, 60, 100), result("lists", Map.of(), 0.95, 50, 50));
    assertThat(new TradeoffSummary(Tradeoff.findIn(List.of(quick)).get(0)).findings())
        .anyMatch(
            finding -> finding.contains("lists on cpu-serial is quicker from its first query"));
  }

  @Test
  void theWinnerIsMappedOverBatchesAtTheRecallsThatWereTried(@TempDir Path folder)
      throws IOException {
    Report.write(
        List.of(
            Runs.run(
                inBatches(1, "graph", 10),
                inBatches(1, "lists", 50),
                inBatches(100, "graph", 8),
                inBatches(100, "lists", 2))),
        folder);
    assertThat(
            Files.readAllLines(folder.resolve("charts/0-1-fastest-method-by-batch-and-recall.csv")))
        .containsExactly(
            "batch,recall,method,queries/s",
            "1,0.95,graph on cpu-serial,100000",
            "100,0.95,lists on cpu-serial,500000");
  }

  private static CellResult inBatches(int batch, String algorithm, double queryMs) {
    Problem problem =
        new Problem(
            "knn",
            "manifold",
            100_000,
            1000,
            8,
            10,
            "l2",
            Map.of(Problem.BATCH, Integer.toString(batch)));
    return result(problem, algorithm, Map.of("recall", "0.95"), 0.95, 1, queryMs);
  }

  private static CellResult result(
      String algorithm, Map<String, String> params, double recall, double buildMs, double queryMs) {
    return result(PROBLEM, algorithm, params, recall, buildMs, queryMs);
  }

  private static CellResult result(
      Problem problem,
      String algorithm,
      Map<String, String> params,
      double recall,
      double buildMs,
      double queryMs) {
    List<Timing> timings = new ArrayList<>();
    for (String scope : List.of(Span.RESIDENT, Span.END_TO_END)) {
      Map.of(Span.BUILD, buildMs + 1e-6, Span.QUERY, queryMs, Span.TOTAL, buildMs + queryMs)
          .forEach(
              (phase, ms) -> timings.add(new Timing(new Span(phase, scope), List.of(List.of(ms)))));
    }
    return new CellResult(
        new Cell("", problem, new Method(algorithm, "cpu-serial", 0, params)),
        Status.OK,
        "",
        true,
        timings,
        0,
        recall,
        recall < 1 ? Map.of(CellResult.DISTANCE_RATIO, 1.01) : Map.of());
  }
}
