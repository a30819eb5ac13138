package dev.nearbench.reports.internal;

import static dev.nearbench.reports.internal.Runs.QUERY;
import static dev.nearbench.reports.internal.Runs.phased;
import static dev.nearbench.reports.internal.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.charts.Plot;
import dev.nearbench.reports.internal.charts.RatioCharts;
import dev.nearbench.reports.internal.charts.SweepPlots;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.page.Report;
import dev.nearbench.reports.internal.text.ComparisonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a report chooses to draw, and in what form. */
class ChartsTest {
  private static final Run THREE_BACKENDS =
      run(
          phased("a", "cuda", 100, 1, 1, 2),
          phased("a", "cpu-parallel", 100, 10, 30, 0),
          phased("a", "cpu-serial", 100, 100, 300, 0));

  @TempDir Path folder;

  @Test
  void theOpeningChartHasBothBaselinesInBothScopes() {
    assertThat(RatioCharts.speedUps(THREE_BACKENDS).orElseThrow().numbers().rows())
        .extracting(row -> String.join(";", row.get(0), row.get(2), row.get(3), row.get(4)))
        .containsExactly(
            "a on cuda;over cpu-serial;resident;200",
            "a on cuda;over cpu-serial;end-to-end;100",
            "a on cuda;over cpu-parallel;resident;20",
            "a on cuda;over cpu-parallel;end-to-end;10");
  }

  @Test
  void aRowNamesASettingThatVariesWithinItsCase() {
    List<CellResult> results = new ArrayList<>();
    for (String metric : List.of("l1", "l2")) {
      for (CellResult timed : THREE_BACKENDS.results()) {
        results.add(
            timed.withCell(
                new Cell(
                    "",
                    new Problem("knn", "uniform", 100, 5, 2, 1, metric, Map.of("radius", "auto")),
                    timed.cell().method())));
      }
    }
    assertThat(
            RatioCharts.speedUps(run(results.toArray(CellResult[]::new)))
                .orElseThrow()
                .numbers()
                .rows())
        .extracting(row -> row.get(1))
        .containsOnly("n=100 queries=5 dim=2 k=1 metric=l1", "n=100 queries=5 dim=2 k=1 metric=l2");
  }

  @Test
  void aGridIsShownAlongItsLongestSideAlone() {
    List<CellResult> results = new ArrayList<>();
    for (int n : new int[] {10, 100, 1000}) {
      for (int dim : new int[] {2, 8}) {
        CellResult timed = phased("a", "cuda", n, 1, n, 1);
        results.add(
            timed.withCell(
                new Cell(
                    "",
                    new Problem("knn", "uniform", n, 5, dim, 1, "l2", Map.of()),
                    timed.cell().method())));
      }
    }
    assertThat(
            SweepResults.withoutRepeats(
                SweepResults.findIn(List.of(run(results.toArray(CellResult[]::new))))))
        .extracting(sweep -> sweep.axis() + " at dim " + sweep.fixed().get("dim"))
        .containsExactly("n at dim 2", "n at dim 8");
  }

  @Test
  void tenLinesOfOneBackendHaveTenColours() {
    CellResult[] results =
        IntStream.range(0, 20)
            .mapToObj(i -> phased("a" + i / 2, "cpu-serial", 10 + i % 2, 1, 1 + i, 0))
            .toArray(CellResult[]::new);
    Plot plot =
        new SweepPlots(SweepResults.findIn(List.of(run(results))).get(0)).time(QUERY).orElseThrow();
    assertThat(plot.lines()).hasSize(10).extracting(Plot.Line::colour).doesNotHaveDuplicates();
  }

  @Test
  void aChartsWordsAreTextInSvgAndPdfAndItsTitleIsNotDrawn() throws IOException {
    String name = "<a&b> é 日\u0001";
    Report.write(
        List.of(run(phased(name, "cuda", 10, 1, 1, 1), phased(name, "cuda", 1000, 2, 9, 1))),
        folder);
    assertThat(folder.resolve("charts/1-n-time-query-resident.svg"))
        .content(StandardCharsets.UTF_8)
        .contains(">milliseconds (log scale)<", ">n (log scale)<", "&lt;a&amp;b&gt; é 日 ")
        .doesNotContain("Time");
    try (PDDocument pdf =
        Loader.loadPDF(folder.resolve("charts/1-n-time-query-resident.pdf").toFile())) {
      assertThat(new PDFTextStripper().getText(pdf))
          .contains("n (log scale)")
          .doesNotContain("Time");
    }
  }

  @Test
  void aSizeOfFourDigitsIsNotRoundedOnAnAxis() throws IOException {
    CellResult[] results =
        IntStream.of(256, 1024, 4096, 20_000)
            .mapToObj(n -> phased("a", "cuda", n, 1, 1, 1))
            .toArray(CellResult[]::new);
    Report.write(List.of(run(results)), folder);
    assertThat(folder.resolve("charts/1-n-time-query-resident.svg"))
        .content(StandardCharsets.UTF_8)
        .contains(">256<", ">1,024<", ">4,096<", ">20k<");
  }

  @Test
  void latexHasARowForEachCellWithAlignedNumbers() throws IOException {
    Report.write(
        List.of(
            run(
                phased("a", "cuda", 100, 0.25, 1, 2),
                phased("a", "cpu-serial", 100, 1500, 30.5, 0))),
        folder);
    assertThat(Files.readAllLines(folder.resolve("tables/1-timings.tex")))
        .hasSize(10)
        .startsWith("{\\sbox0{\\begin{tabular}{lrrrrr}")
        .anyMatch(line -> line.startsWith("a on cuda & 0.25 & 1\\phantom{.0} & "))
        .anyMatch(line -> line.startsWith("a on cpu-serial & 1,500\\phantom{.00} & 30.5 & "));
  }

  @Test
  void twoRunsGiveRatiosThatLeadTheTextAndThePage() throws IOException {
    Run before = run(phased("a".repeat(70), "cuda", 100, 1, 1, 2));
    Run after =
        new Run("after", before.info(), List.of(phased("a".repeat(70), "cuda", 100, 3, 3, 2)));
    assertThat(ComparisonText.of(new Comparison(before, after, 0.05)).lines())
        .startsWith("Resident, after (B) takes 3 times as long as run (A), as a geometric mean.")
        .allMatch(line -> line.length() <= 100);
    Report.write(List.of(before, after), folder);
    assertThat(Files.readAllLines(folder.resolve("charts/0-ratio-of-times.csv")))
        .anyMatch(line -> line.endsWith("end-to-end\",2,2,2"));
    assertThat(folder.resolve("tables/0-ratios.tex")).content().contains("slower");
  }

  @Test
  void aRatioThatCostRecallSaysSoOnTheChart() {
    Run before = run(Runs.approximate(phased("a", "cuda", 100, 1, 2, 2), 0.95, 1));
    Run after = run(Runs.approximate(phased("a", "cuda", 100, 1, 1, 2), 0.6, 1));
    assertThat(RatioCharts.of(new Comparison(before, after, 0.05)).orElseThrow().numbers().rows())
        .extracting(row -> row.get(0))
        .containsOnly("a on cuda, less accurate in B");
  }
}
