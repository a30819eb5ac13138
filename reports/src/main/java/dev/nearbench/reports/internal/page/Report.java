package dev.nearbench.reports.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import dev.nearbench.reports.internal.charts.ChartFiles;
import dev.nearbench.reports.internal.charts.Plot;
import dev.nearbench.reports.internal.charts.Plots;
import dev.nearbench.reports.internal.charts.RecallChart;
import dev.nearbench.reports.internal.charts.Sweep;
import dev.nearbench.reports.internal.files.ResultsCsv;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Words;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes {@code results.csv}, the charts and {@code index.html} for one or more runs. */
public final class Report {
  private final Path folder;
  private final Optional<String> obstacle =
      ChartFiles.canDraw()
          ? Optional.empty()
          : Optional.of(
              "Java cannot draw text here, so the report has no charts. Fix: "
                  + ChartFiles.FONTS
                  + " and run 'nearbench report' on this folder, or run that on another machine.");

  /**
   * A report that was written.
   *
   * @param warning what it lacks and the fix
   */
  public record Written(Path page, Optional<String> warning) {}

  private record Figure(String name, String title) {
    static Figure of(int section, Sweep sweep, String title) {
      return new Figure(
          (section + " " + sweep.axis() + " " + title)
              .toLowerCase(Locale.ROOT)
              .replaceAll("[^a-z0-9]+", "-"),
          title);
    }
  }

  private record Section(
      int number,
      String heading,
      String fixed,
      List<Figure> figures,
      Table fastest,
      Table holes,
      Table timings) {}

  private record Origin(
      String name,
      RunInfo info,
      String memory,
      String command,
      Table devices,
      List<String> cautions) {}

  private Report(Path folder) {
    this.folder = folder;
  }

  /** Writes the report into a folder, in place of any that is there. */
  public static Written write(List<Run> runs, Path folder) throws IOException {
    Files.createDirectories(folder);
    removeCharts(folder.resolve("charts"));
    ResultsCsv.write(runs, folder.resolve("results.csv"));
    return new Report(folder).writePage(runs);
  }

  /**
   * Returns whether a folder has a page or a table, by the report's names, that is not a report's.
   */
  public static boolean wouldOverwriteOthers(Path folder) throws IOException {
    Path page = folder.resolve("index.html");
    return Files.exists(page)
        ? !Files.readString(page, StandardCharsets.ISO_8859_1).contains("<title>nearbench: ")
        : Files.exists(folder.resolve("results.csv"));
  }

  private static void removeCharts(Path charts) throws IOException {
    if (Files.isDirectory(charts)) {
      try (DirectoryStream<Path> old =
          Files.newDirectoryStream(charts, "[0-9]*-{time,speed-up-over,recall}-*.{svg,png}")) {
        for (Path chart : old) {
          Files.delete(chart);
        }
      }
    }
  }

  private static Optional<String> differentData(List<Run> runs) {
    return runs.stream().map(run -> run.info().seed()).distinct().count() > 1
        ? Optional.of("These runs had different seeds, and so different data.")
        : Optional.empty();
  }

  private Written writePage(List<Run> runs) throws IOException {
    List<Section> sections = new ArrayList<>();
    for (Sweep sweep : Sweep.findIn(runs)) {
      sections.add(section(sweep, sections.size() + 1));
    }
    Map<String, Object> model =
        Map.of(
            "title", runs.stream().map(run -> run.info().name()).distinct().collect(joining(", ")),
            "descriptions", runs.stream().map(run -> run.info().description()).distinct().toList(),
            "cautions", Stream.concat(obstacle.stream(), differentData(runs).stream()).toList(),
            "origins", runs.stream().map(Report::origin).toList(),
            "sections", sections);
    Path page = folder.resolve("index.html");
    try (Reader template = template("report")) {
      Files.writeString(
          page, Mustache.compiler().withLoader(Report::template).compile(template).execute(model));
    }
    return new Written(page, obstacle);
  }

  private Section section(Sweep sweep, int number) throws IOException {
    List<Figure> figures = new ArrayList<>();
    // A lone cell has nothing to be drawn against.
    if (obstacle.isEmpty() && sweep.entries().size() > 1) {
      Path charts = Files.createDirectories(folder.resolve("charts"));
      RecallChart recall = new RecallChart(sweep);
      if (recall.applies()) {
        Figure figure = Figure.of(number, sweep, RecallChart.TITLE);
        recall.write(charts, figure.name());
        figures.add(figure);
      }
      Plots plots = new Plots(sweep);
      for (Span span : sweep.spans()) {
        for (Plot plot : plots.of(span)) {
          Figure figure = Figure.of(number, sweep, plot.title());
          ChartFiles.write(plot, charts, figure.name());
          figures.add(figure);
        }
      }
    }
    String axis =
        sweep.ticks().size() > 1
            ? "against " + sweep.axis()
            : "at " + sweep.axis() + "=" + sweep.ticks().get(0);
    String subject =
        sweep.label().isEmpty()
            ? sweep.entries().get(0).result().cell().problem().kind()
            : sweep.label();
    return new Section(
        number,
        subject + ", " + axis,
        Words.settings(sweep.fixed(), ", "),
        figures,
        Tables.fastest(sweep),
        Tables.holes(sweep),
        Tables.timings(sweep));
  }

  private static Origin origin(Run run) {
    RunInfo info = run.info();
    List<String> cautions = new ArrayList<>();
    long wrong = run.results().stream().filter(result -> result.status() == Status.WRONG).count();
    if (wrong > 0) {
      cautions.add("Cells with a wrong answer: " + wrong + ". They are listed, and not charted.");
    }
    if (run.results().size() < info.cells().size()) {
      cautions.add(
          "The run is unfinished: "
              + run.results().size()
              + " of "
              + info.cells().size()
              + " cells have ended.");
    }
    if (run.results().stream()
        .flatMap(result -> result.timings().stream())
        .anyMatch(timing -> timing.forksMs().size() == 1)) {
      cautions.add(
          "Cells ran in one fork only, so an interval is the range of that fork's iterations and"
              + " understates the spread between runs. Use --forks 3 or more to publish.");
    }
    if (info.machine().devices().stream().noneMatch(Machine.Device::gpu)) {
      cautions.add("No GPU took part: every time here is a CPU's.");
    }
    return new Origin(
        run.name(),
        info,
        Words.gibibytes(info.machine().memoryBytes()),
        Words.command(info.command()),
        Tables.devices(info.machine()),
        cautions);
  }

  private static Reader template(String name) {
    return new InputStreamReader(
        requireNonNull(Report.class.getResourceAsStream(name + ".mustache")), UTF_8);
  }
}
