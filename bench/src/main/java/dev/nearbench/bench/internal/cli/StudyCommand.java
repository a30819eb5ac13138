package dev.nearbench.bench.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.Backends;
import dev.nearbench.bench.internal.harness.Harness;
import dev.nearbench.bench.internal.harness.JmhSettings;
import dev.nearbench.bench.internal.harness.Plan;
import dev.nearbench.bench.internal.harness.RunClaim;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.bench.internal.study.Sweep;
import dev.nearbench.bench.internal.text.Quantities;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Words;
import dev.nearbench.reports.internal.page.Tables;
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
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags and the course that {@code bench} and {@code reproduce} share. */
abstract class StudyCommand extends Subcommand {
  private static final Path RESULTS = Path.of("results");

  @Option(
      names = "--backend",
      split = ",",
      paramLabel = "B",
      description = "cuda[:N], opencl[:N], cpu-parallel, cpu-serial. Default: all that are usable.")
  List<String> backends = new ArrayList<>();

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

  @Option(names = "--dry-run", description = "Lists the cells and runs none.")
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

  @Option(names = "--timeout", paramLabel = "60s", description = "How long one fork may live.")
  private @Nullable String timeout;

  @Option(names = "--budget", paramLabel = "30m", description = "Starts no cell after this long.")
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

  /** Runs a study with the settings that flags give in place of its own. */
  final int run(Study written, Sweep flags) throws IOException {
    Study chosen = (quick ? written.quick() : written).cases(cases).overriddenBy(flags);
    Study study =
        new Study(
            chosen.format(),
            chosen.name(),
            chosen.description(),
            requireNonNullElse(seed, chosen.seed()),
            requireNonNullElse(forks, chosen.forks()),
            requireNonNullElse(timeout, chosen.timeout()),
            requireNonNullElse(jmh, chosen.jmh()),
            chosen.sweeps());
    JmhSettings settings = JmhSettings.of(study, heap);
    Duration allowed =
        budget == null ? ChronoUnit.FOREVER.getDuration() : Quantities.duration("--budget", budget);
    Plan plan = Plan.of(study, err());
    if (dryRun) {
      plan.cells()
          .forEach(
              cell ->
                  out()
                      .println(
                          (cell.label().isEmpty() ? "" : cell.label() + ": ") + Words.cell(cell)));
      out().println("Cells: " + plan.cells().size() + ". Forks for each: " + study.forks() + ".");
      return 0;
    }
    backends.forEach(name -> Backends.status(name).requireUsable());
    RunFolder target = new RunFolder(folder != null ? folder : defaultFolder(study));
    try (RunClaim unused = RunClaim.take(target, plan.describe(typed()), resume)) {
      err()
          .println(
              "Saving to " + target.path() + "; if the run is stopped, add --resume to go on.");
      Harness.run(plan, target, settings, allowed, err());
      Run run = target.load();
      out().println(Tables.summary(run));
      report(List.of(run), target.path());
      return run.results().stream()
              .anyMatch(
                  result -> result.status() == Status.WRONG || result.status() == Status.FAILED)
          ? Nearbench.FAILURE
          : 0;
    }
  }

  private Path defaultFolder(Study study) throws IOException {
    String stem = study.name().replaceAll("[^\\w-]+", "-") + "-";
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
                          + study.name()
                          + "' to resume; name its folder with --out"));
    }
  }
}
