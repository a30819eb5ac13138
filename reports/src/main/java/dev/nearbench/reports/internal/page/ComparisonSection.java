package dev.nearbench.reports.internal.page;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.analysis.ComparisonSummary;
import dev.nearbench.reports.internal.charts.RatioCharts;
import dev.nearbench.reports.internal.model.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The part of a report that sets two runs against each other. */
record ComparisonSection(
    List<String> findings, List<ReportFiles.Drawn> figures, List<Folded> tables) {
  /** A table under a heading that unfolds it. */
  record Folded(String heading, ReportFiles.Listed table) {}

  static ComparisonSection of(Comparison comparison, ReportFiles assets) throws IOException {
    ComparisonSummary summary = new ComparisonSummary(comparison);
    List<Folded> tables = new ArrayList<>();
    for (Part part :
        List.of(
            new Part("losses", "Less accurate in B", summary.losses()),
            new Part("means", "Geometric means", summary.means()),
            new Part("ratios", "Shared cells", summary.ratios(comparison.ratios())),
            new Part(
                "leaders",
                "The leading method of each run",
                summary.ratios(summary.hasUnmatched() ? comparison.ofFastest() : List.of())),
            new Part("unmatched", "Unmatched cells", summary.unmatched()),
            new Part("differences", "What differs", summary.differences()))) {
      assets
          .add("0-" + part.file(), part.table().withoutEmptyColumns())
          .forEach(table -> tables.add(new Folded(part.heading(), table)));
    }
    return new ComparisonSection(
        summary.findings(), assets.add("0", RatioCharts.of(comparison).stream().toList()), tables);
  }

  private record Part(String file, String heading, Table table) {}
}
