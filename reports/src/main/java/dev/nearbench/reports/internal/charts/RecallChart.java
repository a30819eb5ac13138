package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.knowm.xchart.XYChart;

/** Recall against queries a second, for a sweep over a setting of an approximate method. */
public record RecallChart(Sweep sweep) {
  public static final String TITLE = "Recall against speed";

  private static final Span QUERY = new Span(Span.QUERY, Span.RESIDENT);

  /** Returns whether the sweep trades recall for time. */
  public boolean applies() {
    return sweep.isOfMethod()
        && sweep.entries().stream()
                .filter(entry -> entry.result().approximate())
                .map(entry -> entry.result().recall())
                .distinct()
                .count()
            > 1;
  }

  /**
   * Writes {@code name.svg} and {@code name.png}. The exact methods of the problem stand at recall
   * 1.
   */
  public void write(Path folder, String name) throws IOException {
    Plots plots = new Plots(sweep);
    Map<String, List<Sweep.Entry>> lines = new LinkedHashMap<>(plots.byLine());
    Stream<Run> runs = sweep.entries().stream().map(Sweep.Entry::run).distinct();
    runs.flatMap(run -> run.results().stream().map(result -> new Sweep.Entry(run, result)))
        .filter(this::isExactRival)
        .forEach(entry -> lines.put(plots.lineName(entry) + " (exact)", List.of(entry)));
    XYChart chart = ChartFiles.frame(lines.keySet(), plots.subtitle());
    Theme.applyHeaded(chart.getStyler());
    chart
        .getStyler()
        .setYAxisLogarithmic(true)
        .setXAxisMax(1.0)
        .setPlotGridLinesVisible(true)
        .setPlotGridLinesColor(Theme.GRID);
    double[] rates =
        lines.values().stream()
            .flatMap(List::stream)
            .map(Sweep.Entry::result)
            .filter(result -> result.time(QUERY).isPresent())
            .mapToDouble(result -> Math.log10(rate(result)))
            .sorted()
            .toArray();
    // Whole decades, since XChart marks no others.
    chart
        .getStyler()
        .setYAxisMin(Math.pow(10, Math.floor(rates[0])))
        .setYAxisMax(Math.pow(10, Math.ceil(rates[rates.length - 1])))
        .setYAxisDecimalPattern("#,###.###");
    chart.setXAxisTitle("recall, as " + sweep.axis() + " varies");
    chart.setYAxisTitle("queries a second, resident");
    Map<String, Integer> linesOfBackend = new HashMap<>();
    lines.forEach(
        (line, entries) -> {
          List<CellResult> results =
              entries.stream()
                  .map(Sweep.Entry::result)
                  .filter(result -> result.time(QUERY).isPresent())
                  .sorted(Comparator.comparingDouble(RecallChart::recall))
                  .toList();
          String backend = entries.get(0).cell().method().backend();
          int variant = linesOfBackend.merge(backend.split(":", 2)[0], 1, Integer::sum) - 1;
          if (!results.isEmpty()) {
            Theme.apply(
                new Plot.Line(line, backend, variant, Map.of()),
                chart.addSeries(
                    line,
                    results.stream().map(RecallChart::recall).toList(),
                    results.stream().map(RecallChart::rate).toList()));
          }
        });
    chart.addAnnotation(new Heading(TITLE, plots.subtitle()));
    ChartFiles.save(chart, folder, name);
  }

  private boolean isExactRival(Sweep.Entry entry) {
    Cell swept = sweep.entries().get(0).cell();
    return !entry.result().approximate()
        && entry.result().time(QUERY).isPresent()
        && entry.cell().problem().equals(swept.problem())
        && entry.cell().label().equals(swept.label());
  }

  private static double recall(CellResult result) {
    return Objects.requireNonNullElse(result.recall(), 1.0);
  }

  private static double rate(CellResult result) {
    return result.cell().problem().queries() * 1e3 / result.time(QUERY).orElseThrow().median();
  }
}
