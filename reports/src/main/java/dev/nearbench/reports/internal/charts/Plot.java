package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import java.awt.BasicStroke;
import java.awt.Color;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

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
  public Drawing drawing() {
    boolean numeric = ticks.size() > 1 && ticks.stream().allMatch(SweepResults::isCount);
    Axis x =
        numeric
            ? Axis.logarithmicAt(xTitle, ticks.stream().map(Double::valueOf).toList())
            : Axis.named(xTitle, ticks.stream().map(this::shortName).toList());
    DoubleStream ends =
        lines.stream()
            .flatMap(line -> line.values().values().stream())
            .flatMapToDouble(value -> DoubleStream.of(value.low(), value.high()));
    XyDrawing chart =
        new XyDrawing(
            x,
            Axis.logarithmic(yTitle, ratio ? DoubleStream.concat(ends, DoubleStream.of(1)) : ends));
    if (ratio) {
      chart.addLevel(Theme.FAINT_INK, new BasicStroke(1), 0);
    }
    for (Line line : lines) {
      // Over named ticks the lines' points stand side by side.
      double shift =
          numeric ? 0 : 0.6 * (lines.indexOf(line) - (lines.size() - 1) / 2.0) / lines.size();
      double[] places = x.marks().stream().mapToDouble(mark -> mark.place() + shift).toArray();
      double[] heights = new double[places.length];
      for (int i = 0; i < places.length; i++) {
        Estimate value = line.values().get(ticks.get(i));
        heights[i] = value == null ? Double.NaN : Math.log10(value.median());
        if (value != null) {
          chart.addInterval(line.colour(), places[i], value);
        }
      }
      chart.add(
          new XyDrawing.Series(
              line.name(),
              places,
              heights,
              line.colour(),
              Theme.marker(lines.indexOf(line)),
              Optional.of(Theme.stroke(line.variant())).filter(stroke -> numeric)));
    }
    return chart.drawing();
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

  /** Leaves out a file's folders, unless they are what tells it from another. */
  private String shortName(String tick) {
    String name = new File(tick).getName();
    return ticks.stream().filter(other -> new File(other).getName().equals(name)).count() > 1
        ? tick
        : name;
  }

  /**
   * One method's values.
   *
   * @param variant chooses the dashes that tell apart the lines of one colour
   * @param values by tick; a hole has none
   */
  public record Line(String name, Color colour, int variant, Map<String, Estimate> values) {}
}
