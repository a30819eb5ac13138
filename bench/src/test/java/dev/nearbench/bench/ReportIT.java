package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.reports.internal.files.LatexTable;
import dev.nearbench.reports.internal.model.Table;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference run's report, in a browser and in LaTeX. */
class ReportIT {
  /** Loads the report in a frame of some width, unfolds it, and reports on its layout. */
  private static final String PROBE =
      """
      <iframe src="report/index.html" style="width:%spx;height:900px" onload="
        const page = this.contentDocument;
        page.querySelectorAll('details').forEach(details => details.open = true);
        const root = page.documentElement;
        const links = [...page.querySelectorAll('a')].filter(a => a.getAttribute('href')[0] == '#');
        document.body.textContent = [
          'overflow=' + (root.scrollWidth - root.clientWidth),
          'clipped=' + [...page.images].filter(image => (image.closest('main > figure') ?? image).getBoundingClientRect().right > root.clientWidth).length,
          'broken=' + [...page.images].filter(image => !image.naturalWidth).length,
          'dead=' + links.filter(a => !page.getElementById(a.hash.slice(1))).length,
          'first=' + page.images[0].alt,
          'legible=' + (page.images[0].width > 0.75 * page.images[0].naturalWidth),
          'visible=' + (page.images[0].getBoundingClientRect().top < 900)].join(';')
      "></iframe>
      """;

  /** Counts the texts of an inline chart whose right end moves when their font changes. */
  private static final String FONT_PROBE =
      """
      <script>
        const texts = [...document.querySelectorAll('text')];
        const ends = () => texts.map(text => text.getEndPositionOfChar(text.getNumberOfChars() - 1).x);
        const before = ends();
        texts.forEach(text => text.style.fontFamily = 'DejaVu Sans Mono, monospace');
        const moved = ends().filter((end, i) => Math.abs(end - before[i]) > 1);
        document.body.textContent = texts.length ? 'moved=' + moved.length + ';' : 'no text';
      </script>
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void draw() throws Exception {
    Launched.in(folder, "report reference --out report").output();
  }

  @Test
  void itHasFewChartsWhoseTextIsText() throws IOException {
    assertThat(files("charts", ".svg"))
        .hasSizeBetween(1, 30)
        .allSatisfy(
            chart ->
                assertThat(chart)
                    .content()
                    .contains("</text>")
                    .doesNotContain("Speed-up", "Where the time"));
  }

  @ParameterizedTest
  @ValueSource(ints = {380, 1400})
  void itOpensWithTheSpeedUpsAndFitsTheWindow(int width) throws Exception {
    assertThat(inBrowser(PROBE.formatted(width)))
        .contains(
            "overflow=0;clipped=0;broken=0;dead=0;first=Speed-up over the same algorithm on the CPU;legible=true;visible=true");
  }

  @Test
  void labelsKeepTheirPlaceInABrowserWithAnotherFont() throws Exception {
    Path chart =
        folder.resolve("report/charts/0-1-speed-up-over-the-same-algorithm-on-the-cpu.svg");
    assertThat(inBrowser(Files.readString(chart) + FONT_PROBE)).contains("moved=0;");
  }

  @Test
  void itsTablesAndChartsFitAPageInLatex() throws Exception {
    Table awkward =
        new Table(
            List.of("text", "ms"),
            List.of(List.of("[50%]_\\x{ µ é ≥ 日", "1.25"), List.of("*", "1,000")));
    Files.writeString(folder.resolve("report/tables/awkward.tex"), LatexTable.of(awkward));
    StringBuilder paper =
        new StringBuilder("\\documentclass{article}\\usepackage{graphicx}\\begin{document}\n");
    files("tables", ".tex")
        .forEach(table -> paper.append("\\input{" + folder.relativize(table) + "}\\par\n"));
    files("charts", ".pdf")
        .forEach(
            chart ->
                paper.append(
                    "\\noindent\\includegraphics[width=\\linewidth]{"
                        + folder.relativize(chart)
                        + "}\\par\n"));
    Files.writeString(folder.resolve("paper.tex"), paper + "\\end{document}\n");
    assertThat(run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"))
        .contains("Output written")
        .doesNotContain("Overfull");
  }

  @Test
  void aTableNeedsNoLatexPackage() throws Exception {
    Files.writeString(
        folder.resolve("bare.tex"),
        "\\documentclass{article}\\begin{document}\\input{report/tables/0-winners}\\end{document}\n");
    assertThat(run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "bare.tex"))
        .contains("Output written");
  }

  private static List<Path> files(String kind, String suffix) throws IOException {
    try (Stream<Path> all = Files.list(folder.resolve("report").resolve(kind))) {
      return all.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }

  /** Returns a page as it stands once the browser has loaded it and run its scripts. */
  private static String inBrowser(String html) throws Exception {
    Path probe = Files.writeString(folder.resolve("probe.html"), html);
    return run(
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--allow-file-access-from-files",
        "--user-data-dir=" + folder.resolve("profile"),
        "--dump-dom",
        probe.toUri().toString());
  }

  private static String run(String... command) throws Exception {
    boolean installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(each -> Files.isExecutable(Path.of(each, command[0])));
    ConformanceTests.need(command[0], installed, command[0] + " is not installed");
    Path out = folder.resolve("out");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(out.toFile())
            .start();
    boolean ended = process.waitFor(2, TimeUnit.MINUTES);
    process.destroyForcibly();
    assertThat(ended).as("%s ends", command[0]).isTrue();
    return Files.readString(out, StandardCharsets.ISO_8859_1);
  }
}
