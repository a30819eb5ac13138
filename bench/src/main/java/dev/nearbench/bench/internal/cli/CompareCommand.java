package dev.nearbench.bench.internal.cli;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.page.Report;
import dev.nearbench.reports.internal.text.ComparisonText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = {
      "Compares two runs, cell by cell. A ratio is B's time over A's.",
      "'reference' names a run of the study 'standard' on an H200."
    },
    footer = {
      "  nearbench compare reference results/laptop --out results/both",
      "  nearbench compare results/before results/after --fail-if-slower 5%%"
    })
final class CompareCommand extends Subcommand {
  @Parameters(
      arity = "2",
      paramLabel = "A B",
      hideParamSyntax = true,
      description = "Two runs' folders.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--fail-if-slower",
      paramLabel = "5%",
      description =
          "Exits with 1 if a cell of B is slower by over this much, has lost its time, or has lost recall.")
  private @Nullable String allowed;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also writes a report of both runs, with the ratios as a chart, CSV and LaTeX.")
  private @Nullable Path target;

  @Override
  public Integer call() throws IOException {
    double tolerance = allowed == null ? Comparison.DEFAULT_TOLERANCE : share(allowed);
    List<Run> runs = ReportCommand.load(folders);
    if (target != null) {
      ReportCommand.checkTarget(folders, target);
    }
    Comparison comparison = new Comparison(runs.get(0), runs.get(1), tolerance);
    out().println(ComparisonText.of(comparison).strip());
    if (target != null) {
      name(Report.write(runs, tolerance, target));
    }
    if (allowed == null) {
      return 0;
    }
    if (comparison.ratios().isEmpty()
        && comparison.lost().isEmpty()
        && comparison.lessAccurate().isEmpty()) {
      throw new IllegalArgumentException(
          "the runs share no measured cell, so --fail-if-slower has nothing to judge");
    }
    long slower =
        comparison.ratios().stream()
            .filter(ratio -> ratio.verdict() == Comparison.Verdict.SLOWER)
            .count();
    int lessAccurate = comparison.lessAccurate().size();
    if (slower + comparison.lost().size() + lessAccurate == 0) {
      return 0;
    }
    err()
        .println(
            "nearbench: times slower by over "
                + allowed
                + ": "
                + slower
                + "; cells that lost their time: "
                + comparison.lost().size()
                + "; cells that lost recall or distance ratio: "
                + lessAccurate);
    return Nearbench.FAILURE;
  }

  private static double share(String text) {
    if (!text.matches("\\d{1,6}(\\.\\d+)?%")) {
      throw new IllegalArgumentException(
          "--fail-if-slower is '" + text + "'; use a per cent such as 5%");
    }
    return Double.parseDouble(text.substring(0, text.length() - 1)) / 100;
  }
}
