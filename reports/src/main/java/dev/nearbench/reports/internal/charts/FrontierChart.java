package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Frontier;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Table;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * Queries a second against recall, with each method's Pareto frontier. Exact search stands at the
 * right edge, with a dashed level line that an index must stay above.
 */
record FrontierChart(List<Frontier> frontiers, String subtitle, Palette palette) implements Figure {
  private static final List<Double> RECALL_MARKS =
      List.of(0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 1.0);

  @Override
  public String title() {
    return "Recall against speed, " + frontiers.get(0).scope();
  }

  @Override
  public Drawing drawing() {
    XyDrawing chart =
        new XyDrawing(
            recallAxis(),
            Axis.logarithmic(
                "queries a second",
                frontiers.stream()
                    .flatMap(each -> each.points().stream().map(each::rate))
                    .flatMapToDouble(rate -> DoubleStream.of(rate.low(), rate.high()))));
    for (Frontier frontier : frontiers) {
      Color colour = palette.ofMethod(frontier.run(), frontier.method());
      List<CellResult> points = frontier.points();
      double[] recalls =
          points.stream().mapToDouble(point -> Frontier.nines(point.recallOrOne())).toArray();
      double[] rates =
          points.stream().mapToDouble(point -> Math.log10(frontier.rate(point).median())).toArray();
      BasicStroke stroke = Theme.stroke(frontier.exact() ? 1 : 0);
      chart.add(
          new XyDrawing.Series(
              legend(frontier),
              recalls,
              rates,
              colour,
              Theme.marker(palette.numberOf(frontier.run(), frontier.method())),
              Optional.of(stroke)));
      for (int i = 0; i < points.size(); i++) {
        chart.addInterval(colour, recalls[i], frontier.rate(points.get(i)));
      }
      if (frontier.exact()) {
        chart.addLevel(colour, stroke, rates[0]);
      }
    }
    return chart.drawing();
  }

  @Override
  public Table numbers() {
    List<List<String>> rows = new ArrayList<>();
    for (Frontier frontier : frontiers) {
      for (CellResult point : frontier.points()) {
        Map<String, String> params = new TreeMap<>(point.cell().method().params());
        params.putAll(point.tunedParams());
        Estimate rate = frontier.rate(point);
        rows.add(
            List.of(
                legend(frontier),
                Formats.settings(params, ";"),
                Formats.decimal(point.recallOrOne()),
                Formats.decimal(rate.median()),
                Formats.decimal(rate.low()),
                Formats.decimal(rate.high())));
      }
    }
    return new Table(
        List.of("method", "params", "recall", "queries a second", "low", "high"), rows);
  }

  private static String legend(Frontier frontier) {
    return frontier.name() + (frontier.exact() ? ", exact" : "");
  }

  private Axis recallAxis() {
    double least =
        frontiers.stream().mapToDouble(each -> each.points().get(0).recallOrOne()).min().orElse(0);
    double first = least >= 0.8 ? 0.8 : least >= 0.5 ? 0.5 : 0;
    return new Axis(
        "recall (the share that is missed is on a log scale)",
        Frontier.nines(first),
        Frontier.nines(1),
        RECALL_MARKS.stream()
            .filter(recall -> recall >= first)
            .map(
                recall ->
                    new Axis.Mark(
                        Frontier.nines(recall), recall == 1 ? "≥0.9999" : Formats.decimal(recall)))
            .toList());
  }
}
