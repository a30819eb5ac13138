package dev.nearbench.reports.internal.page;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.analysis.Findings;
import dev.nearbench.reports.internal.analysis.TradeoffSummary;
import dev.nearbench.reports.internal.analysis.Verdict;
import dev.nearbench.reports.internal.charts.BatchMap;
import dev.nearbench.reports.internal.charts.ChartFiles;
import dev.nearbench.reports.internal.charts.Figures;
import dev.nearbench.reports.internal.charts.Palette;
import dev.nearbench.reports.internal.charts.RatioCharts;
import dev.nearbench.reports.internal.charts.WinnerMap;
import dev.nearbench.reports.internal.files.ResultsCsv;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes {@code results.csv}, the charts, the tables and {@code index.html} for one or more runs.
 */
public final class Report {
  private final List<Run> runs;
  private final ReportFiles assets;

  /**
   * A report that was written.
   *
   * @param warning what it lacks and the fix
   */
  public record Written(Path page, Optional<String> warning) {}

  private record Section(
      int number,
      String heading,
      String fixed,
      List<String> findings,
      List<ReportFiles.Drawn> figures,
      List<ReportFiles.Drawn> more,
      List<ReportFiles.Listed> settings,
      List<ReportFiles.Listed> holes,
      boolean oneSize,
      List<ReportFiles.Listed> cells,
      List<ReportFiles.Listed> timings,
      List<ReportFiles.Listed> resources) {}

  private record Opening(String run, ReportFiles.Drawn figure) {}

  private record RunDetails(
      String name, RunInfo info, String memory, String command, List<ReportFiles.Listed> devices) {}

  private record RunClaims(
      String name,
      String source,
      String ours,
      List<Verdict> verdicts,
      List<ReportFiles.Listed> files) {}

  private Report(List<Run> runs, ReportFiles assets) {
    this.runs = runs;
    this.assets = assets;
  }

  /** Writes the report into a folder, in place of any that is there. Two runs are compared. */
  public static Written write(List<Run> runs, Path folder) throws IOException {
    return write(runs, Comparison.DEFAULT_TOLERANCE, folder);
  }

  /** Does the same, where times within {@code tolerance} of each other are the same. */
  public static Written write(List<Run> runs, double tolerance, Path folder) throws IOException {
    ResultsCsv.write(runs, Files.createDirectories(folder).resolve("results.csv"));
    Optional<String> warning =
        ChartFiles.canDraw()
            ? Optional.empty()
            : Optional.of(
                "Java cannot draw text here, so the report has no charts. Fix: "
                    + ChartFiles.FONTS
                    + " and run 'nearbench report' on this folder, or run that on another machine.");
    ReportFiles assets = new ReportFiles(folder, warning.isEmpty());
    Path page = Pages.write("report", new Report(runs, assets).model(warning, tolerance), folder);
    assets.draw();
    return new Written(page, warning);
  }

  /** Returns whether a folder has an index.html or results.csv that is not a report's. */
  public static boolean wouldOverwriteOthers(Path folder) throws IOException {
    return Files.exists(folder.resolve("index.html"))
        ? Pages.hasForeignPage(folder)
        : Files.exists(folder.resolve("results.csv"));
  }

  private Map<String, Object> model(Optional<String> warning, double tolerance) throws IOException {
    List<Section> sections = new ArrayList<>();
    List<Tradeoff> tradeoffs = Tradeoff.findIn(runs);
    Palette palette = new Palette(tradeoffs);
    Predicate<Tradeoff> leads = tradeoff -> tradeoff.isRecallStudy() && tradeoff.hasCurve();
    for (Tradeoff tradeoff : tradeoffs.stream().filter(leads).toList()) {
      sections.add(section(tradeoff, heading(tradeoff, tradeoffs), sections.size() + 1, palette));
    }
    List<SweepResults> sweeps = SweepResults.withoutRepeats(SweepResults.findIn(runs));
    for (SweepResults sweep : sweeps) {
      sections.add(section(sweep, heading(sweep, sweeps), sections.size() + 1, palette));
    }
    for (Tradeoff tradeoff : tradeoffs.stream().filter(leads.negate()).toList()) {
      sections.add(section(tradeoff, heading(tradeoff, tradeoffs), sections.size() + 1, palette));
    }
    List<ReportFiles.Drawn> maps = new ArrayList<>();
    Stream.concat(BatchMap.findIn(tradeoffs, palette).stream(), WinnerMap.findIn(runs).stream())
        .forEach(map -> maps.addAll(assets.add("0 " + (maps.size() + 1), List.of(map))));
    List<RunDetails> origins = new ArrayList<>();
    List<RunClaims> claims = new ArrayList<>();
    List<Opening> openings = new ArrayList<>();
    for (Run run : runs) {
      RunInfo info = run.info();
      String prefix = "0-" + (origins.size() + 1);
      origins.add(
          new RunDetails(
              run.name(),
              info,
              Formats.gibibytes(info.machine().memoryBytes()),
              Formats.command(info.command()),
              assets.add(prefix + "-devices", Tables.devices(info.machine()))));
      assets
          .add(prefix, RatioCharts.speedUps(run).stream().toList())
          .forEach(figure -> openings.add(new Opening(named(run), figure)));
      List<Verdict> verdicts = Verdict.all(run);
      if (!verdicts.isEmpty()) {
        claims.add(
            new RunClaims(
                named(run),
                info.study().path("source").asText(),
                info.study().path("ours").asText(),
                verdicts,
                assets.add(prefix + "-claims", Verdict.table(verdicts))));
      }
    }
    return Map.of(
        "title",
        runs.stream().map(run -> run.info().name()).distinct().collect(Collectors.joining(", ")),
        "descriptions",
        runs.stream().map(run -> run.info().description()).distinct().toList(),
        "cautions",
        cautions(warning),
        "winners",
        assets.add("0-winners", Tables.winners(runs)),
        "claims",
        claims,
        "openings",
        openings,
        "comparison",
        runs.size() == 2
            ? List.of(
                ComparisonSection.of(new Comparison(runs.get(0), runs.get(1), tolerance), assets))
            : List.of(),
        "maps",
        maps,
        "origins",
        origins,
        "sections",
        sections);
  }

  private List<String> cautions(Optional<String> warning) {
    List<String> cautions = new ArrayList<>(warning.stream().toList());
    if (runs.stream().map(run -> run.info().seed()).distinct().count() > 1) {
      cautions.add("These runs had different seeds, and so different data.");
    }
    runs.forEach(run -> Cautions.of(run).forEach(caution -> cautions.add(named(run) + caution)));
    return cautions;
  }

  private String named(Run run) {
    return runs.size() > 1 ? run.name() + ": " : "";
  }

  /** Adds the settings that tell a sweep from the others of its name. */
  private static String heading(SweepResults sweep, List<SweepResults> all) {
    Function<SweepResults, String> subject =
        each ->
            each.label().isEmpty() ? each.entries().get(0).cell().problem().kind() : each.label();
    Map<String, String> own =
        Formats.distinguishing(
            sweep.fixed(),
            all.stream()
                .filter(other -> other.axis().equals(sweep.axis()))
                .filter(other -> subject.apply(other).equals(subject.apply(sweep)))
                .map(SweepResults::fixed));
    return subject.apply(sweep)
        + (sweep.ticks().size() > 1
            ? ", against " + sweep.axis()
            : ", at " + sweep.axis() + "=" + sweep.lastTick())
        + (own.isEmpty() ? "" : " (" + Formats.settings(own, ", ") + ")");
  }

  private static String heading(Tradeoff tradeoff, List<Tradeoff> all) {
    Map<String, String> own =
        Formats.distinguishing(
            tradeoff.problem().settings(),
            all.stream()
                .filter(other -> other.label().equals(tradeoff.label()))
                .map(other -> other.problem().settings()));
    return (tradeoff.label().isEmpty() ? tradeoff.problem().kind() : tradeoff.label())
        + ", speed against recall"
        + (own.isEmpty() ? "" : " (" + Formats.settings(own, ", ") + ")");
  }

  private Section section(Tradeoff tradeoff, String heading, int number, Palette palette)
      throws IOException {
    Figures figures = Figures.of(tradeoff, palette);
    TradeoffSummary summary = new TradeoffSummary(tradeoff);
    SweepResults all = tradeoff.asSweep();
    return new Section(
        number,
        heading,
        Formats.settings(tradeoff.problem().settings(), ", "),
        summary.findings(),
        assets.add(Integer.toString(number), figures.first()),
        assets.add(Integer.toString(number), figures.more()),
        assets.add(number + "-recall", summary.table()),
        assets.add(number + "-holes", Tables.holes(all)),
        false,
        assets.add(number + "-timings", Tables.cells(all)),
        ReportFiles.shown(Tables.timings(all)),
        assets.add(number + "-resources", Tables.resources(all)));
  }

  private Section section(SweepResults sweep, String heading, int number, Palette palette)
      throws IOException {
    Figures figures = Figures.of(sweep, palette);
    String prefix = number + " " + sweep.axis();
    return new Section(
        number,
        heading,
        Formats.settings(sweep.fixed(), ", "),
        runs.stream()
            .flatMap(run -> Findings.of(sweep, run).map(text -> named(run) + text).stream())
            .toList(),
        assets.add(prefix, figures.first()),
        assets.add(prefix, figures.more()),
        assets.add(number + "-settings", Tables.bestSettings(sweep)),
        assets.add(number + "-holes", Tables.holes(sweep)),
        figures.first().isEmpty(),
        assets.add(number + "-timings", Tables.cells(sweep)),
        ReportFiles.shown(Tables.timings(sweep)),
        assets.add(number + "-resources", Tables.resources(sweep)));
  }
}
