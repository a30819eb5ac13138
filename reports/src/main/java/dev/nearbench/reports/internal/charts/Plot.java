package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Table;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * A chart of lines. Its y axis is logarithmic.
 *
 * @param ticks the swept values in order; they lie on a logarithmic axis if all are numbers
 * @param ratio whether the values are speed-ups, so that 1 is marked
 */
public record Plot(
    String title,
    String subtitle,
    String xTitle,
    String yTitle,
    List<String> ticks,
    List<Line> lines,
    boolean ratio)
    implements Figure {
  @Override
  public Chart<?, ?> chart() {
    XYChart chart = Theme.frame(lines.stream().map(Line::name).toList(), title, subtitle);
    Scales scales = new Scales(this);
    // Room for the overlay's marks, in place of XChart's own.
    chart.getStyler().setAxisTicksVisible(false).setAxisTitlePadding(38);
    chart.setXAxisTitle(xTitle);
    chart.setYAxisTitle(yTitle);
    chart
        .getStyler()
        .setXAxisMin(scales.left())
        .setXAxisMax(scales.right())
        .setYAxisMin(scales.bottom())
        .setYAxisMax(scales.top());
    for (Line line : lines) {
      double[] x = ticks.stream().mapToDouble(tick -> scales.x(tick, line)).toArray();
      // XChart breaks a line at NaN, so a hole is not bridged.
      double[] y =
          ticks.stream()
              .map(line.values()::get)
              .mapToDouble(value -> value == null ? Double.NaN : Math.log10(value.median()))
              .toArray();
      XYSeries series = chart.addSeries(line.name(), x, y);
      Theme.apply(line, series);
      if (!scales.numeric()) {
        series.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
      }
    }
    chart.addAnnotation(new Overlay(this, scales));
    return chart;
  }

  @Override
  public Table numbers() {
    List<List<String>> rows = new ArrayList<>();
    for (Line line : lines) {
      for (String tick : ticks) {
        Estimate value = line.values().get(tick);
        if (value != null) {
          rows.add(
              List.of(
                  line.name(),
                  tick,
                  Formats.decimal(value.median()),
                  Formats.decimal(value.low()),
                  Formats.decimal(value.high())));
        }
      }
    }
    return new Table(List.of("method", xTitle, yTitle, "low", "high"), rows);
  }

  /**
   * One method's values.
   *
   * @param variant tells apart the lines of one colour
   * @param values by tick; a hole has none
   */
  public record Line(String name, Color colour, int variant, Map<String, Estimate> values) {}
}
