package dev.nearbench.reports.internal.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.util.List;
import java.util.Map;
import org.knowm.xchart.XYSeries;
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

  static Color colour(Plot.Line line) {
    return COLOURS.getOrDefault(line.backend().split(":", 2)[0], OTHER);
  }

  static void apply(Plot.Line line, XYSeries series) {
    float[] dashes = DASHES[line.variant() % DASHES.length];
    series.setLineStyle(
        new BasicStroke(1.8f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    series.setLineColor(colour(line));
    series.setMarkerColor(colour(line));
    series.setMarker(MARKERS.get(line.variant() % MARKERS.size()));
  }

  static void applyPlain(XYStyler styler) {
    styler.setChartBackgroundColor(Color.WHITE);
    styler.setChartFontColor(INK);
    styler.setChartPadding(12);
    styler.setChartTitleFont(font(Font.BOLD, 15));
    styler.setPlotBorderColor(GRID);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotContentSize(0.92);
    styler.setAxisTitleFont(font(Font.PLAIN, 13));
    styler.setAxisTickLabelsFont(font(Font.PLAIN, 12));
    styler.setLegendFont(font(Font.PLAIN, 12));
    styler.setLegendBorderColor(Color.WHITE);
  }

  /** Leaves room for a {@link Heading}. */
  static void applyHeaded(XYStyler styler) {
    applyPlain(styler);
    styler.setLegendSeriesLineLength(30);
    styler.setMarkerSize(8);
    styler.setChartTitlePadding(28);
  }

  /** Leaves room for an {@link Overlay}'s marks too, in place of XChart's own. */
  static void apply(XYStyler styler) {
    applyHeaded(styler);
    styler.setAxisTicksVisible(false);
    styler.setAxisTitlePadding(38);
  }
}
