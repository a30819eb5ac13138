package dev.nearbench.reports.internal.charts;

import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;

/** Draws plots with XChart, as SVG and PNG. */
public final class ChartFiles {
  /** What lets a JVM draw text. */
  public static final String FONTS =
      "install fontconfig and a font (apt install fontconfig libharfbuzz0b fonts-dejavu-core)";

  private static final int PLOT_WIDTH = 540;
  private static final int HEIGHT = 440;
  private static final int PNG_DPI = 144;

  private ChartFiles() {}

  /** Returns whether this JVM can draw text. */
  public static boolean canDraw() {
    System.setProperty("java.awt.headless", "true");
    try {
      width("0");
      return true;
    } catch (RuntimeException | LinkageError | InternalError e) {
      return false;
    }
  }

  /** Writes {@code name.svg} and {@code name.png}. */
  public static void write(Plot plot, Path folder, String name) throws IOException {
    save(chart(plot), folder, name);
  }

  static void save(XYChart chart, Path folder, String name) throws IOException {
    String stem = folder.resolve(name).toString();
    VectorGraphicsEncoder.saveVectorGraphic(
        chart, stem, VectorGraphicsEncoder.VectorGraphicsFormat.SVG);
    BitmapEncoder.saveBitmapWithDPI(chart, stem + ".png", BitmapEncoder.BitmapFormat.PNG, PNG_DPI);
  }

  /** Returns an empty chart with room for a legend and a {@link Heading}. */
  static XYChart frame(Collection<String> lines, String subtitle) {
    int legendWidth = lines.stream().mapToInt(ChartFiles::width).max().orElse(0) + 60;
    int headingWidth = subtitle.lines().mapToInt(ChartFiles::width).max().orElse(0) + 24;
    XYChart chart =
        new XYChart(
            Math.max(PLOT_WIDTH + legendWidth, headingWidth),
            Math.max(HEIGHT, 120 + 23 * lines.size()));
    chart.setTitle(" ");
    return chart;
  }

  private static XYChart chart(Plot plot) {
    XYChart chart = frame(plot.lines().stream().map(Plot.Line::name).toList(), plot.subtitle());
    Scales scales = new Scales(plot);
    Theme.apply(chart.getStyler());
    chart.setXAxisTitle(plot.xTitle());
    chart.setYAxisTitle(plot.yTitle());
    chart
        .getStyler()
        .setXAxisMin(scales.left())
        .setXAxisMax(scales.right())
        .setYAxisMin(scales.bottom())
        .setYAxisMax(scales.top());
    for (Plot.Line line : plot.lines()) {
      double[] x = plot.ticks().stream().mapToDouble(tick -> scales.x(tick, line)).toArray();
      // XChart breaks a line at NaN, so a hole is not bridged.
      double[] y =
          plot.ticks().stream()
              .map(line.values()::get)
              .mapToDouble(value -> value == null ? Double.NaN : Math.log10(value.median()))
              .toArray();
      XYSeries series = chart.addSeries(line.name(), x, y);
      Theme.apply(line, series);
      if (!scales.numeric()) {
        series.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
      }
    }
    chart.addAnnotation(new Heading(plot.title(), plot.subtitle()));
    chart.addAnnotation(new Overlay(plot, scales));
    return chart;
  }

  private static int width(String text) {
    return (int) Theme.layout(text, Theme.font(Font.PLAIN, 12)).getAdvance();
  }
}
