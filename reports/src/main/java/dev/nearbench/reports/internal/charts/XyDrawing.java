package dev.nearbench.reports.internal.charts;

import dev.nearbench.internal.Sizes;
import dev.nearbench.reports.internal.model.Estimate;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;

/**
 * Series between two axes, above their legend. XChart draws the series. It would draw text as
 * outlines, so all the text is written here.
 */
final class XyDrawing {
  private static final int WIDTH = 440;
  private static final int HEIGHT = 280;
  private static final int LINE = 18;
  private static final int MARKER_SIZE = 8;
  private static final int SAMPLE_WIDTH = 32;

  /** The share of the frame that the axes' ranges fill. */
  private static final double CONTENT = 0.92;

  private final Axis x;
  private final Axis y;
  private final List<Series> series = new ArrayList<>();
  private final List<Segment> segments = new ArrayList<>();
  private int markerSize = MARKER_SIZE;

  /**
   * Points in the places of the axes. A line breaks at a y that is NaN.
   *
   * @param line none for points that are not joined
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Series(
      String name,
      double[] x,
      double[] y,
      Color colour,
      Marker marker,
      Optional<BasicStroke> line) {}

  /** A straight line between places on the axes, under the series. */
  private record Segment(
      Color colour, BasicStroke style, double x1, double y1, double x2, double y2) {}

  XyDrawing(Axis x, Axis y) {
    this.x = x;
    this.y = y;
  }

  void add(Series one) {
    series.add(one);
  }

  void addInterval(Color colour, double place, Estimate value) {
    segments.add(
        new Segment(
            colour,
            new BasicStroke(1),
            place,
            Math.log10(value.low()),
            place,
            Math.log10(value.high())));
  }

  void addLevel(Color colour, BasicStroke style, double place) {
    segments.add(new Segment(colour, style, x.min(), place, x.max(), place));
  }

  void setMarkerSize(int size) {
    markerSize = size;
  }

  Drawing drawing() {
    int left = Drawing.MARGIN + LINE + Theme.widest(y.marks().stream().map(Axis.Mark::label)) + 6;
    Rectangle2D frame = new Rectangle2D.Double(left, Drawing.MARGIN, WIDTH, HEIGHT);
    int entryWidth = SAMPLE_WIDTH + LINE + Theme.widest(series.stream().map(Series::name));
    int width = Math.max(left + WIDTH + 2 * Drawing.MARGIN, entryWidth + 2 * Drawing.MARGIN);
    int columns = Math.max(1, (width - Drawing.MARGIN) / entryWidth);
    int rows = Sizes.ceilDiv(series.size(), columns);
    int titleRow = (int) frame.getMaxY() + LINE * (hasCrowdedMarks(frame) ? 3 : 2) - 4;
    return new Drawing(
        width,
        titleRow + LINE * (rows + 1) + Drawing.MARGIN / 2,
        g -> {
          paintAxes(g, frame, titleRow);
          paintSeries(g, frame);
          for (int i = 0; i < series.size(); i++) {
            paintEntry(
                g,
                series.get(i),
                Drawing.MARGIN + i / rows * entryWidth,
                titleRow + 6 + LINE * (1 + i % rows));
          }
        });
  }

  private double across(Rectangle2D frame, double place) {
    return frame.getCenterX() + (x.share(place) - 0.5) * CONTENT * WIDTH;
  }

  private double down(Rectangle2D frame, double place) {
    return frame.getCenterY() - (y.share(place) - 0.5) * CONTENT * HEIGHT;
  }

  private boolean hasCrowdedMarks(Rectangle2D frame) {
    return IntStream.range(1, x.marks().size())
        .anyMatch(
            i -> {
              Axis.Mark before = x.marks().get(i - 1);
              Axis.Mark mark = x.marks().get(i);
              return 2 * (across(frame, mark.place()) - across(frame, before.place()) - 4)
                  < Theme.width(mark.label()) + Theme.width(before.label());
            });
  }

  private void paintAxes(Graphics2D g, Rectangle2D frame, int titleRow) {
    for (Axis.Mark mark : y.marks()) {
      double at = down(frame, mark.place());
      Theme.line(g, Theme.GRID, frame.getMinX(), at, frame.getMaxX(), at);
      Theme.write(g, mark.label(), frame.getMinX() - 6 - Theme.width(mark.label()), at);
    }
    // A label that would touch the one before goes to a second row, or else is left out.
    double[] rowEnds = new double[2];
    for (Axis.Mark mark : x.marks()) {
      double at = across(frame, mark.place());
      Theme.line(g, Theme.GRID, at, frame.getMinY(), at, frame.getMaxY());
      double half = Theme.width(mark.label()) / 2.0;
      int row = at - half >= rowEnds[0] ? 0 : 1;
      if (at - half >= rowEnds[row]) {
        Theme.writeCentred(g, mark.label(), at, frame.getMaxY() + 12 + 15 * row);
        rowEnds[row] = at + half + 4;
      }
    }
    g.setColor(Theme.GRID);
    g.draw(frame);
    Theme.writeCentred(g, x.title(), frame.getCenterX(), titleRow);
    AffineTransform upright = g.getTransform();
    g.rotate(-Math.PI / 2, Drawing.MARGIN + 4, frame.getCenterY());
    Theme.writeCentred(g, y.title(), Drawing.MARGIN + 4, frame.getCenterY());
    g.setTransform(upright);
    for (Segment each : segments) {
      g.setColor(each.colour());
      g.setStroke(each.style());
      g.draw(
          new Line2D.Double(
              across(frame, each.x1()),
              down(frame, each.y1()),
              across(frame, each.x2()),
              down(frame, each.y2())));
    }
  }

  private void paintSeries(Graphics2D g, Rectangle2D frame) {
    XYChart chart = new XYChart(WIDTH, HEIGHT);
    Color clear = new Color(0, 0, 0, 0);
    XYStyler styler = chart.getStyler();
    styler.setChartBackgroundColor(clear).setPlotBackgroundColor(clear).setPlotBorderVisible(false);
    styler
        .setChartPadding(0)
        .setLegendVisible(false)
        .setChartTitleVisible(false)
        .setPlotContentSize(CONTENT);
    styler.setAxisTicksVisible(false).setAxisTitlesVisible(false).setPlotGridLinesVisible(false);
    styler.setPlotTicksMarksVisible(false).setPlotMargin(0).setMarkerSize(markerSize);
    styler.setXAxisMin(x.min()).setXAxisMax(x.max()).setYAxisMin(y.min()).setYAxisMax(y.max());
    for (int i = 0; i < series.size(); i++) {
      Series each = series.get(i);
      XYSeries added = chart.addSeries(Integer.toString(i), each.x(), each.y());
      added.setMarker(each.marker()).setMarkerColor(each.colour());
      added.setLineColor(each.colour()).setLineStyle(each.line().orElse(SeriesLines.NONE));
    }
    Graphics2D inner = (Graphics2D) g.create();
    inner.translate(frame.getX(), frame.getY());
    chart.paint(inner, WIDTH, HEIGHT);
    inner.dispose();
  }

  private static void paintEntry(Graphics2D g, Series entry, int left, int middle) {
    g.setColor(entry.colour());
    entry
        .line()
        .ifPresent(
            line -> {
              g.setStroke(line);
              g.draw(new Line2D.Double(left, middle, left + SAMPLE_WIDTH, middle));
            });
    entry.marker().paint(g, left + SAMPLE_WIDTH / 2.0, middle, MARKER_SIZE);
    Theme.write(g, entry.name(), left + SAMPLE_WIDTH + 6, middle);
  }
}
