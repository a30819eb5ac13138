package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Span;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.Annotation;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * The look of every chart. A backend keeps one colour, from Okabe and Ito's colour-blind-safe set.
 */
final class Theme {
  static final Color INK = new Color(0x22262b);
  static final Color FAINT_INK = new Color(0x5c6570);
  static final Color GRID = new Color(0, 0, 0, 28);

  static final Font TEXT = font(Font.PLAIN, 12);

  private static final int PLOT_WIDTH = 540;
  private static final int PLOT_HEIGHT = 440;
  private static final Map<String, Color> COLOURS =
      Map.of(
          "cuda",
          new Color(0x009e73),
          "opencl",
          new Color(0xd55e00),
          "cpu-parallel",
          new Color(0x0072b2),
          "cpu-serial",
          new Color(0x666666));
  private static final Color OTHER = new Color(0xcc79a7);
  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_DOWN,
          SeriesMarkers.CROSS,
          SeriesMarkers.PLUS);
  private static final float[][] DASHES = {{1000, 0}, {7, 4}, {2, 3}, {9, 3, 2, 3}};

  private Theme() {}

  static Font font(int style, int size) {
    return new Font(Font.SANS_SERIF, style, size);
  }

  static TextLayout layout(String text, Font font) {
    return new TextLayout(text, font, new FontRenderContext(null, true, false));
  }

  /** Draws outlines, as XChart does, so that an SVG looks the same without our fonts. */
  static void write(Graphics2D g, String text, float x, float y) {
    g.fill(layout(text, g.getFont()).getOutline(AffineTransform.getTranslateInstance(x, y)));
  }

  static int width(String text) {
    return text.isEmpty() ? 0 : (int) layout(text, TEXT).getAdvance();
  }

  static Color colour(String backend) {
    return COLOURS.getOrDefault(backend.split(":", 2)[0], OTHER);
  }

  /** Parts of a time take colours that no backend has. */
  static Color partColour(String part) {
    return switch (part) {
      case "transfers" -> new Color(0xb8bcc2);
      case Span.BUILD, Span.GRAPH -> new Color(0xe69f00);
      case Span.INSERT -> OTHER;
      default -> new Color(0x332288);
    };
  }

  static Color faded(Color colour, int opacity) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), opacity);
  }

  /** Returns an empty chart with a heading, and room for a legend of some lines. */
  static XYChart frame(Collection<String> lines, String title, String subtitle) {
    int legendWidth = lines.stream().mapToInt(Theme::width).max().orElse(0) + 60;
    XYChart chart =
        new XYChart(
            Math.max(PLOT_WIDTH + legendWidth, Heading.width(subtitle)),
            Math.max(PLOT_HEIGHT, 120 + 23 * lines.size()));
    apply(chart.getStyler());
    chart.getStyler().setLegendSeriesLineLength(30).setMarkerSize(8).setChartTitlePadding(28);
    chart.setTitle(" ");
    chart.addAnnotation(new Heading(title, subtitle));
    return chart;
  }

  static void apply(Plot.Line line, XYSeries series) {
    float[] dashes = DASHES[line.variant() % DASHES.length];
    series.setLineStyle(
        new BasicStroke(1.8f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    series.setLineColor(line.colour());
    series.setMarkerColor(line.colour());
    series.setMarker(marker(line.variant()));
  }

  static Marker marker(int number) {
    return MARKERS.get(number % MARKERS.size());
  }

  static void apply(XYStyler styler) {
    styler.setChartBackgroundColor(Color.WHITE);
    styler.setChartFontColor(INK);
    styler.setChartPadding(12);
    styler.setChartTitleFont(font(Font.BOLD, 15));
    styler.setPlotBorderColor(GRID);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotContentSize(0.92);
    styler.setAxisTitleFont(font(Font.PLAIN, 13));
    styler.setAxisTickLabelsFont(TEXT);
    styler.setLegendFont(TEXT);
    styler.setLegendBorderColor(Color.WHITE);
  }

  /** A title with a subtitle, which XChart cannot draw. */
  static final class Heading extends Annotation {
    private final String title;
    private final List<String> subtitle;

    Heading(String title, String subtitle) {
      super(false);
      this.title = title;
      this.subtitle = subtitle.lines().toList();
    }

    static int width(String subtitle) {
      return subtitle.lines().mapToInt(Theme::width).max().orElse(0) + 24;
    }

    @Override
    public void paint(Graphics2D g) {
      g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
      g.setFont(Theme.font(Font.BOLD, 15));
      g.setColor(Theme.INK);
      Theme.write(g, title, 12, 22);
      g.setFont(Theme.TEXT);
      g.setColor(Theme.FAINT_INK);
      for (int line = 0; line < subtitle.size(); line++) {
        Theme.write(g, subtitle.get(line), 12, 40 + 15 * line);
      }
    }
  }
}
