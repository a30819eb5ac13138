package dev.nearbench.bench.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.bench.internal.study.Studies;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.page.Overview;
import dev.nearbench.reports.internal.page.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Draws the report of one or more runs from their saved cells.",
    footer = {
      "  nearbench report results/mine",
      "  nearbench report results/laptop reference --out results/both"
    })
final class ReportCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "A run's folder, a folder of runs, or 'reference' for a run on an H200.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write. Default: the run's folder, or results/report for several.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    Path first = folders.get(0);
    if (folders.size() == 1
        && out == null
        && !new RunFolder(first).holdsRun()
        && !RunFolder.within(first).isEmpty()) {
      Overview.checkFolder(first);
      for (RunFolder run : RunFolder.within(first)) {
        report(List.of(run.load()), run.path());
      }
      overview(first);
      return 0;
    }
    Path target =
        requireNonNullElse(
            out, folders.size() == 1 && Files.exists(first) ? first : Path.of("results", "report"));
    List<Run> runs = load(folders);
    checkTarget(folders, target);
    report(runs, target);
    return 0;
  }

  /** Reads some runs, and numbers those whose names repeat. */
  static List<Run> load(List<Path> folders) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (Path folder : folders) {
      Run run = Studies.loadRun(folder);
      boolean taken = runs.stream().anyMatch(other -> other.name().equals(run.name()));
      runs.add(
          taken ? new Run(run.name() + " " + (runs.size() + 1), run.info(), run.results()) : run);
    }
    return runs;
  }

  /** Refuses a folder in which a report of some runs would replace other files. */
  static void checkTarget(List<Path> folders, Path target) throws IOException {
    Path first = folders.get(0);
    if (!new RunFolder(target).holdsRun()) {
      if (Report.wouldOverwriteOthers(target)) {
        throw new IllegalArgumentException(
            target
                + " has an index.html or results.csv that is not a report's; choose another --out");
      }
    } else if (!(folders.size() == 1 && Files.exists(first) && Files.isSameFile(target, first))) {
      throw new IllegalArgumentException(
          target + " holds a run whose own report would be replaced; choose another --out");
    }
  }
}
