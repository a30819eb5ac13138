package dev.nearbench.reports.internal;

import static dev.nearbench.reports.internal.Runs.QUERY;
import static dev.nearbench.reports.internal.Runs.cell;
import static dev.nearbench.reports.internal.Runs.run;
import static dev.nearbench.reports.internal.Runs.timed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.reports.internal.charts.Plot;
import dev.nearbench.reports.internal.charts.SweepPlots;
import dev.nearbench.reports.internal.files.LatexTable;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.files.TableFormats;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Timing;
import dev.nearbench.reports.internal.page.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  @Test
  void intervalsComeFromForksUnlessThereIsOnlyOne() {
    List<List<Double>> forks = List.of(List.of(1.0, 2.0, 90.0), List.of(5.0, 3.0), List.of(3.0));
    assertThat(new Timing(QUERY, forks).estimate()).isEqualTo(new Estimate(3, 2, 4));
    assertThat(new Timing(QUERY, forks.subList(0, 1)).estimate()).isEqualTo(new Estimate(2, 1, 90));
  }

  @Test
  void speedUpsUseTheSameProblemAndNeverAWrongAnswer() {
    CellResult gpu = timed("", "a", "cuda", 100, 2.0);
    Run run =
        run(
            gpu,
            timed("", "a", "cpu-serial", 100, 80.0),
            timed("", "a", "cpu-parallel", 100, 20.0),
            timed("", "b", "cpu-serial", 100, 10.0),
            timed("", "b", "cpu-serial", 10, 1.0),
            CellResult.hole(cell("", "c", "cpu-serial", 100), Status.WRONG, "no"));
    assertThat(Baseline.values())
        .extracting(baseline -> baseline.speedUp(run, gpu, QUERY).orElseThrow().median())
        .containsExactly(40.0, 10.0, 5.0);
  }

  @Test
  void aWrongAnswerLeavesAHoleInItsLine() {
    Run run =
        run(
            timed("", "a", "opencl", 10, 1.0),
            CellResult.hole(cell("", "a", "opencl", 100), Status.WRONG, "no"),
            timed("", "a", "opencl", 1000, 3.0));
    List<SweepResults> sweeps = SweepResults.findIn(List.of(run));
    assertThat(sweeps).extracting(SweepResults::axis).containsExactly("n");
    Plot.Line line = new SweepPlots(sweeps.get(0)).time(QUERY).orElseThrow().lines().get(0);
    assertThat(line.name()).isEqualTo("a, opencl (CPU device)");
    assertThat(line.values()).containsOnlyKeys("10", "1000");
  }

  @Test
  void usersTextStaysText() throws IOException {
    Path page =
        Report.write(List.of(run(timed("=1+1,<script>", "a", "cuda", 10, 1.5))), folder).page();
    assertThat(page)
        .content(UTF_8)
        .doesNotContain("<script>")
        .contains("&lt;script&gt;", "Card", "one fork only");
    assertThat(Files.readAllLines(folder.resolve("results.csv")).get(1))
        .startsWith(
            "\"'=1+1,<script>\",a,cuda,Card,uniform,10,5,2,1,,query,resident,ok,1.5,1.5,1.5,1,");
  }

  @Test
  void textStaysTextInMarkdownAndLatex() {
    Table table =
        new Table(List.of("a"), List.of(List.of("[x]|<b>\n\\input{y}_50%"), List.of("2×")));
    assertThat(TableFormats.markdown(table))
        .endsWith("|---|\n| \\[x\\]\\|\\<b\\> \\\\input{y}\\_50% |\n| 2× |\n");
    assertThat(LatexTable.of(table))
        .contains(
            "{[}x{]}\\textbar{}\\textless{}b\\textgreater{} \\textbackslash{}input\\{y\\}\\_50\\% \\\\",
            "2$\\times$");
  }

  @Test
  void aLongLatexTableIsCutIntoPartsThatKeepEveryRow() {
    List<String> names = IntStream.range(0, 81).mapToObj(row -> "row " + row).toList();
    String latex = LatexTable.of(new Table(List.of("name"), names.stream().map(List::of).toList()));
    assertThat(latex.lines().filter(line -> line.startsWith("row ")))
        .containsExactlyElementsOf(names.stream().map(name -> name + " \\\\").toList());
    assertThat(latex.lines().filter(line -> line.startsWith("name "))).hasSize(3);
  }

  @Test
  void aFolderReadsBackAndALaterFormatIsRefused() throws IOException {
    Run run = run(timed("x", "a", "cuda", 10, 1.0), timed("x", "a", "cuda", 20, 2.0));
    RunFolder saved = new RunFolder(folder);
    saved.save(run.info());
    saved.save(1, run.results().get(1));
    assertThat(saved.load().info()).isEqualTo(run.info());
    assertThat(saved.load().results()).containsExactly(run.results().get(1));
    Files.writeString(folder.resolve("run.json"), "{\"format\": 99}");
    assertThatThrownBy(saved::load).hasMessageContaining("later release");
  }
}
