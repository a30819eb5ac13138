package dev.nearbench.reports.internal.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A chart of clustered points, on linear axes. */
public record Scatter(String xTitle, String yTitle, List<Mark> marks) {
  /** Okabe and Ito's colours and then some of Tol's. Further clusters use them again. */
  private static final List<Color> COLOURS =
      IntStream.of(
              0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x332288, 0x999933,
              0x882255, 0x44aa99)
          .mapToObj(Color::new)
          .toList();

  private static final int HALO_OPACITY = 70;

  /** What a point is to its cluster. */
  public enum Kind {
    HALO,
    CORE,
    CENTRE
  }

  /** A point. */
  public record Mark(double x, double y, int cluster, Kind kind) {}

  /** Writes the files of {@link ChartFiles#save}. */
  public void write(Path folder, String name) throws IOException {
    XyDrawing chart =
        new XyDrawing(
            Axis.linear(xTitle, marks.stream().mapToDouble(Mark::x)),
            Axis.linear(yTitle, marks.stream().mapToDouble(Mark::y)));
    chart.setMarkerSize(4);
    boolean reused = marks.stream().anyMatch(mark -> mark.cluster() >= COLOURS.size());
    for (int i = 0; i < COLOURS.size(); i++) {
      int colour = i;
      Color full = COLOURS.get(colour);
      Predicate<Mark> own = mark -> mark.cluster() % COLOURS.size() == colour;
      add(
          chart,
          "halo " + colour,
          Theme.faded(full, HALO_OPACITY),
          SeriesMarkers.CIRCLE,
          own.and(mark -> mark.kind() == Kind.HALO));
      add(
          chart,
          "cluster " + colour + (reused ? ", " + (colour + COLOURS.size()) + ", .." : ""),
          full,
          SeriesMarkers.CIRCLE,
          own.and(mark -> mark.kind() != Kind.HALO));
    }
    add(chart, "centre", Theme.INK, new Ring(), mark -> mark.kind() == Kind.CENTRE);
    ChartFiles.save(chart.drawing(), folder, name);
  }

  private void add(
      XyDrawing chart, String name, Color colour, Marker marker, Predicate<Mark> chosen) {
    List<Mark> some = marks.stream().filter(chosen).toList();
    if (!some.isEmpty()) {
      chart.add(
          new XyDrawing.Series(
              name,
              some.stream().mapToDouble(Mark::x).toArray(),
              some.stream().mapToDouble(Mark::y).toArray(),
              colour,
              marker,
              Optional.empty()));
    }
  }

  /** Circles a point and leaves it in view. */
  private static final class Ring extends Marker {
    @Override
    public void paint(Graphics2D g, double x, double y, int size) {
      g.setStroke(new BasicStroke(2));
      g.draw(new Ellipse2D.Double(x - 7, y - 7, 14, 14));
    }
  }
}
