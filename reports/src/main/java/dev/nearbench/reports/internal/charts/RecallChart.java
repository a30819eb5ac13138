package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Winners;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.internal.chartpart.Chart;

/** Recall against queries a second. The exact methods of the problem stand at recall 1. */
record RecallChart(SweepResults sweep) implements Figure {
  private static final Span QUERY = new Span(Span.QUERY, Span.RESIDENT);

  @Override
  public String title() {
    return "Recall against speed";
  }

  @Override
  public Chart<?, ?> chart() {
    Map<String, List<CellResult>> lines = lines();
    XYChart chart = Theme.frame(lines.keySet(), title(), new SweepPlots(sweep).subtitle());
    DoubleSummaryStatistics decades =
        lines.values().stream()
            .flatMap(List::stream)
            .mapToDouble(result -> Math.log10(rate(result)))
            .summaryStatistics();
    // Whole decades, since XChart marks no others.
    chart
        .getStyler()
        .setYAxisLogarithmic(true)
        .setYAxisMin(Math.pow(10, Math.floor(decades.getMin())))
        .setYAxisMax(Math.pow(10, Math.ceil(decades.getMax())))
        .setYAxisDecimalPattern("#,###.###")
        .setXAxisMax(1.0)
        .setPlotGridLinesVisible(true)
        .setPlotGridLinesColor(Theme.GRID);
    chart.setXAxisTitle("recall, as " + sweep.axis() + " varies");
    chart.setYAxisTitle("queries a second, resident");
    Map<String, Integer> linesOfBackend = new HashMap<>();
    lines.forEach(
        (line, results) -> {
          String backend = results.get(0).cell().method().backend();
          int variant = linesOfBackend.merge(backend.split(":", 2)[0], 1, Integer::sum) - 1;
          Theme.apply(
              new Plot.Line(line, backend, variant, Map.of()),
              chart.addSeries(
                  line,
                  results.stream().map(CellResult::recallOrOne).toList(),
                  results.stream().map(RecallChart::rate).toList()));
        });
    return chart;
  }

  @Override
  public Table numbers() {
    List<List<String>> rows = new ArrayList<>();
    lines()
        .forEach(
            (line, results) ->
                results.forEach(
                    result ->
                        rows.add(
                            List.of(
                                line,
                                result.cell().settings().getOrDefault(sweep.axis(), ""),
                                Formats.decimal(result.recallOrOne()),
                                Formats.decimal(rate(result))))));
    return new Table(List.of("method", sweep.axis(), "recall", "queries a second"), rows);
  }

  private Map<String, List<CellResult>> lines() {
    SweepPlots plots = new SweepPlots(sweep);
    Map<String, List<CellResult>> lines = new LinkedHashMap<>();
    plots
        .byLine()
        .forEach(
            (line, entries) ->
                lines.put(
                    line,
                    entries.stream()
                        .map(SweepResults.Entry::result)
                        .filter(result -> result.time(QUERY).isPresent())
                        .sorted(Comparator.comparingDouble(CellResult::recallOrOne))
                        .toList()));
    for (Run run : sweep.runs()) {
      run.results().stream()
          .filter(this::isUnsweptMethod)
          .forEach(
              result ->
                  lines.put(
                      plots.lineName(new SweepResults.Entry(run, result))
                          + (result.approximate() ? "" : ", exact"),
                      List.of(result)));
    }
    lines.values().removeIf(List::isEmpty);
    return lines;
  }

  private boolean isUnsweptMethod(CellResult result) {
    Cell swept = sweep.entries().get(0).cell();
    Cell cell = result.cell();
    return result.time(QUERY).isPresent()
        && !cell.settings().containsKey(sweep.axis())
        && cell.problem().equals(swept.problem())
        && cell.label().equals(swept.label());
  }

  private static double rate(CellResult result) {
    return result.cell().problem().queries() * 1e3 / Winners.ms(result, QUERY);
  }
}
