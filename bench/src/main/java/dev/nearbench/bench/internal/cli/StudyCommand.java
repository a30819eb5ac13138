package dev.nearbench.bench.internal.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.nearbench.Backends;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.harness.Harness;
import dev.nearbench.bench.internal.harness.JmhSettings;
import dev.nearbench.bench.internal.harness.Plan;
import dev.nearbench.bench.internal.harness.RunLock;
import dev.nearbench.bench.internal.harness.TimeEstimate;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.bench.internal.study.Sweep;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.page.Overview;
import dev.nearbench.reports.internal.text.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags and the steps that {@code bench} and {@code reproduce} share. */
abstract class StudyCommand extends Subcommand {
  private static final Path RESULTS = Path.of("results");

  @Option(
      names = "--backend",
      split = ",",
      paramLabel = "B",
      description =
          "cuda[:N], opencl[:N], cpu-parallel, cpu-serial, or several as one, as in cuda:0+cuda:1. Default: each that is usable.")
  private List<String> backends = new ArrayList<>();

  @Mixin private SweepFlags sweepFlags = new SweepFlags();

  @Option(
      names = "--case",
      split = ",",
      paramLabel = "C",
      description = "Runs only these cases of the study.")
  private List<String> cases = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "S", description = "The seed of the data. Default: 1.")
  private @Nullable Long seed;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run's folder. Default: a new one under results/.")
  private @Nullable Path folder;

  @Option(names = "--quick", description = "Uses the study's small sizes and one short fork.")
  private boolean quick;

  @Option(
      names = "--dry-run",
      description = "Lists the cells, estimates their time, and runs none.")
  private boolean dryRun;

  @Option(
      names = "--resume",
      description = "Runs the cells that --out, or this study's latest run, has no time for.")
  private boolean resume;

  @Option(
      names = "--forks",
      paramLabel = "F",
      description = "The JVMs that measure each cell. Default: the study's, or 3.")
  private @Nullable Integer forks;

  @Option(
      names = "--timeout",
      paramLabel = "90s",
      description = "How long a fork may spend on one cell, or on a build that several share.")
  private @Nullable String timeout;

  @Option(
      names = "--budget",
      paramLabel = "30m",
      description = "Starts no cell after this long. Several studies share it equally.")
  private @Nullable String budget;

  @Option(
      names = "--heap",
      paramLabel = "8g",
      description = "The Java heap of each fork. Default: 70%% of memory.")
  private String heap = "";

  @Option(
      names = "--jmh",
      paramLabel = "OPTIONS",
      description = "Options for JMH, such as '-wi 5 -i 10 -r 1s'.")
  private @Nullable String jmh;

  @Option(
      names = "--plugin",
      paramLabel = "FILE",
      description = "Measures the kNN methods of this jar, Python file or program too.")
  private List<Path> plugins = new ArrayList<>();

  /** A study that is ready to run. */
  private record Prepared(Plan plan, JmhSettings settings) {}

  /** Returns the settings that the flags give. */
  final Sweep flags() {
    return sweepFlags.toSweep(backends);
  }

  /** Loads the plugins, which a study may name, and returns their names. */
  final List<String> loadPlugins() throws IOException {
    return Catalog.loadPlugins(plugins);
  }

  /**
   * Runs studies with the settings that flags give in place of their own. Several get a folder
   * each, under one page.
   */
  final int run(List<String> pluginNames, List<Study> written, Sweep flags) throws IOException {
    List<Prepared> studies = new ArrayList<>();
    for (Study study : withChosenCases(written)) {
      studies.add(prepare(study, flags, pluginNames));
    }
    pluginNames.stream()
        .filter(
            name ->
                studies.stream()
                    .flatMap(each -> each.plan().cells().stream())
                    .noneMatch(cell -> cell.method().algorithm().equals(name)))
        .forEach(
            name ->
                err()
                    .println(
                        "No cell uses the plugin "
                            + name
                            + ", which does kNN on "
                            + String.join(", ", Catalog.algorithm(name).onlyOn())
                            + "; give a kNN sweep that backend, in the study's file if need be."));
    Duration allowed =
        budget == null ? ChronoUnit.FOREVER.getDuration() : Quantities.duration("--budget", budget);
    if (dryRun) {
      list(studies);
      return 0;
    }
    backends.forEach(name -> Backends.status(name).requireUsable());
    boolean several = written.size() > 1;
    Path target = folder != null ? folder : defaultFolder(several ? "all" : written.get(0).name());
    if (several) {
      Overview.checkFolder(target);
    }
    long start = System.nanoTime();
    List<Run> runs = new ArrayList<>();
    for (Prepared study : studies) {
      runs.add(
          measure(
              study,
              several ? target.resolve(study.plan().study().name()) : target,
              // Each study has an equal share of the time that is left.
              allowed
                  .minusNanos(System.nanoTime() - start)
                  .dividedBy(studies.size() - runs.size())));
    }
    if (several) {
      overview(target);
    }
    return runs.stream()
            .flatMap(run -> run.results().stream())
            .anyMatch(result -> result.status() == Status.WRONG || result.status() == Status.FAILED)
        ? Nearbench.FAILURE
        : 0;
  }

  /** Returns those of the studies that have any of the chosen cases, with only those. */
  private List<Study> withChosenCases(List<Study> studies) {
    List<String> known =
        studies.stream().flatMap(study -> study.labels().stream()).distinct().toList();
    cases.forEach(label -> Spelling.oneOf("case", label, known));
    return studies.stream()
        .map(study -> cases.isEmpty() ? study : study.cases(cases))
        .filter(study -> !study.sweeps().isEmpty())
        .toList();
  }

  private Prepared prepare(Study written, Sweep flags, List<String> pluginNames) {
    Study chosen = (quick ? written.quick() : written).overriddenBy(flags).withPlugins(pluginNames);
    Study study =
        new Study(
            chosen.format(),
            chosen.name(),
            chosen.description(),
            chosen.source(),
            chosen.ours(),
            requireNonNullElse(seed, chosen.seed()),
            requireNonNullElse(forks, chosen.forks()),
            requireNonNullElse(timeout, chosen.timeout()),
            requireNonNullElse(jmh, chosen.jmh()),
            chosen.sweeps(),
            chosen.claims());
    JmhSettings settings = JmhSettings.of(study, heap);
    return new Prepared(Plan.of(study, err()), settings);
  }

  private void list(List<Prepared> studies) {
    for (Prepared study : studies) {
      String prefix = studies.size() > 1 ? study.plan().study().name() + ": " : "";
      study
          .plan()
          .cells()
          .forEach(
              cell ->
                  out()
                      .println(
                          prefix
                              + (cell.label().isEmpty() ? "" : cell.label() + ": ")
                              + Formats.cell(cell)));
    }
    long seconds =
        studies.stream()
            .mapToLong(study -> TimeEstimate.of(study.plan(), study.settings()).toSeconds())
            .sum();
    out()
        .println(
            "Cells: "
                + studies.stream().mapToInt(study -> study.plan().cells().size()).sum()
                + ". Forks for each: "
                + studies.get(0).settings().forks()
                + ". Time: roughly "
                + (seconds < 100 ? seconds + " seconds." : (seconds + 30) / 60 + " minutes."));
    studies.stream()
        .map(Prepared::plan)
        .flatMap(plan -> plan.cells().stream().flatMap(c -> plan.unsupportedReason(c).stream()))
        .collect(groupingBy(reason -> reason, LinkedHashMap::new, counting()))
        .forEach(
            (reason, cells) ->
                out().println("That time leaves out " + cells + " that cannot run: " + reason));
  }

  private Run measure(Prepared study, Path path, Duration allowed) throws IOException {
    RunFolder target = new RunFolder(path);
    try (RunLock unused =
        RunLock.take(target, study.plan().describe(typedCommand(), plugins), resume)) {
      err().println("Saving to " + path + "; if the run is stopped, add --resume to go on.");
      Harness.run(study.plan(), target, study.settings(), allowed, err());
      Run run = target.load();
      out().println(Summary.of(run));
      report(List.of(run), path);
      return run;
    }
  }

  private Path defaultFolder(String name) throws IOException {
    String stem = name.replaceAll("[^\\w-]+", "-") + "-";
    if (!resume) {
      return RESULTS.resolve(
          stem
              + DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss")
                  .format(LocalDateTime.now(ZoneId.systemDefault())));
    }
    try (Stream<Path> runs = Files.isDirectory(RESULTS) ? Files.list(RESULTS) : Stream.empty()) {
      return runs.filter(run -> String.valueOf(run.getFileName()).matches(stem + "\\d{8}-\\d{6}"))
          .max(Comparator.naturalOrder())
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "results/ has no run of '"
                          + name
                          + "' to resume; name its folder with --out"));
    }
  }
}
