package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Frontier;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Table;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.Annotation;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * Queries a second against recall, with each method's Pareto frontier. Exact search stands at the
 * right edge, with a dashed level line that an index must stay above.
 */
final class FrontierChart implements Figure {
  private static final List<Double> RECALL_MARKS =
      List.of(0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 1.0);
  private static final double RIGHT = Frontier.nines(1);

  private final List<Frontier> frontiers;
  private final String subtitle;
  private final Palette palette;
  private final double left;
  private final double bottom;
  private final double top;

  FrontierChart(List<Frontier> frontiers, String subtitle, Palette palette) {
    this.frontiers = frontiers;
    this.subtitle = subtitle;
    this.palette = palette;
    double leastRecall =
        frontiers.stream().mapToDouble(each -> each.points().get(0).recallOrOne()).min().orElse(0);
    left = Frontier.nines(leastRecall >= 0.8 ? 0.8 : leastRecall >= 0.5 ? 0.5 : 0);
    DoubleSummaryStatistics range =
        frontiers.stream()
            .flatMap(each -> each.points().stream().map(each::rate))
            .flatMapToDouble(rate -> DoubleStream.of(rate.low(), rate.high()))
            .map(Math::log10)
            .summaryStatistics();
    double pad = Scales.padding(range);
    bottom = range.getMin() - pad;
    top = range.getMax() + pad;
  }

  @Override
  public String title() {
    return "Recall against speed, " + frontiers.get(0).scope();
  }

  @Override
  public Chart<?, ?> chart() {
    XYChart chart =
        Theme.frame(frontiers.stream().map(FrontierChart::legend).toList(), title(), subtitle);
    // Room for the marks below, in place of XChart's own.
    chart.getStyler().setAxisTicksVisible(false).setAxisTitlePadding(46);
    chart.getStyler().setXAxisMin(left).setXAxisMax(RIGHT).setYAxisMin(bottom).setYAxisMax(top);
    chart.setXAxisTitle("recall (the share that is missed is on a log scale)");
    chart.setYAxisTitle("queries a second (log scale)");
    for (Frontier frontier : frontiers) {
      XYSeries series =
          chart.addSeries(
              legend(frontier),
              frontier.points().stream()
                  .mapToDouble(point -> Frontier.nines(point.recallOrOne()))
                  .toArray(),
              frontier.points().stream()
                  .mapToDouble(point -> Math.log10(frontier.rate(point).median()))
                  .toArray());
      Theme.apply(new Plot.Line("", colour(frontier), frontier.exact() ? 1 : 0, Map.of()), series);
      series.setMarker(Theme.marker(palette.numberOf(frontier.run(), frontier.method())));
    }
    chart.addAnnotation(new Marks());
    return chart;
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

  private Color colour(Frontier frontier) {
    return palette.ofMethod(frontier.run(), frontier.method());
  }

  /** The axes' marks, the intervals, and the levels of exact search. */
  private final class Marks extends Annotation {
    Marks() {
      super(false);
    }

    @Override
    public void paint(Graphics2D g) {
      g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
      g.setStroke(new BasicStroke(1));
      g.setFont(Theme.TEXT);
      for (double rate : Scales.marks(bottom, top)) {
        g.setColor(Theme.GRID);
        g.draw(level(rate));
        g.setColor(Theme.INK);
        String text = Formats.compact(rate);
        Theme.write(
            g,
            text,
            (float) getXAxisScreenValue(left) - 25 - Theme.width(text),
            (float) y(rate) + 4);
      }
      RECALL_MARKS.stream()
          .filter(recall -> Frontier.nines(recall) >= left)
          .forEach(recall -> paintRecall(g, recall));
      frontiers.forEach(frontier -> paintIntervals(g, frontier));
      g.setStroke(
          new BasicStroke(
              1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {7, 4}, 0));
      for (Frontier frontier : frontiers.stream().filter(Frontier::exact).toList()) {
        g.setColor(colour(frontier));
        g.draw(level(frontier.rate(frontier.points().get(0)).median()));
      }
    }

    private void paintRecall(Graphics2D g, double recall) {
      double x = getXAxisScreenValue(Frontier.nines(recall));
      double base = getYAxisScreenValue(bottom);
      g.setColor(Theme.GRID);
      g.draw(new Line2D.Double(x, base + 10, x, getYAxisScreenValue(top) - 10));
      g.setColor(Theme.INK);
      String text = recall == 1 ? "≥0.9999" : Formats.decimal(recall);
      Theme.write(g, text, (float) x - Theme.width(text) / 2f, (float) base + 29);
    }

    private void paintIntervals(Graphics2D g, Frontier frontier) {
      g.setColor(colour(frontier));
      for (CellResult point : frontier.points()) {
        double x = getXAxisScreenValue(Frontier.nines(point.recallOrOne()));
        g.draw(
            new Line2D.Double(x, y(frontier.rate(point).low()), x, y(frontier.rate(point).high())));
      }
    }

    private Line2D level(double rate) {
      return new Line2D.Double(
          getXAxisScreenValue(left) - 14, y(rate), getXAxisScreenValue(RIGHT) + 14, y(rate));
    }

    private double y(double rate) {
      return getYAxisScreenValue(Math.log10(rate));
    }
  }
}
