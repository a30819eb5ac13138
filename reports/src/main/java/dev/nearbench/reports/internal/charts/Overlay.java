package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.SweepResults;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.io.File;
import org.knowm.xchart.internal.chartpart.Annotation;

/**
 * Draws what XChart cannot: marks at the swept values of a logarithmic axis, and intervals that are
 * not symmetric.
 */
final class Overlay extends Annotation {
  private final Plot plot;
  private final Scales scales;

  Overlay(Plot plot, Scales scales) {
    super(false);
    this.plot = plot;
    this.scales = scales;
  }

  @Override
  public void paint(Graphics2D g) {
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setStroke(new BasicStroke(1));
    g.setFont(Theme.TEXT);
    paintValueMarks(g);
    paintTicks(g);
    for (Plot.Line line : plot.lines()) {
      g.setColor(line.colour());
      line.values()
          .forEach(
              (tick, value) -> paintInterval(g, getXAxisScreenValue(scales.x(tick, line)), value));
    }
  }

  private void paintValueMarks(Graphics2D g) {
    double left = getXAxisScreenValue(scales.left());
    for (double mark : scales.marks()) {
      double y = getYAxisScreenValue(Math.log10(mark));
      g.setColor(plot.ratio() && mark == 1 ? Theme.FAINT_INK : Theme.GRID);
      g.draw(new Line2D.Double(left - 14, y, getXAxisScreenValue(scales.right()) + 14, y));
      g.setColor(Theme.INK);
      String text = Formats.compact(mark);
      Theme.write(
          g, text, (float) left - 25 - Theme.layout(text, g.getFont()).getAdvance(), (float) y + 4);
    }
  }

  private void paintTicks(Graphics2D g) {
    double bottom = getYAxisScreenValue(scales.bottom());
    double taken = 0;
    for (String tick : plot.ticks()) {
      double x = getXAxisScreenValue(scales.x(tick));
      if (scales.numeric()) {
        g.setColor(Theme.GRID);
        g.draw(new Line2D.Double(x, bottom + 10, x, getYAxisScreenValue(scales.top()) - 10));
      }
      String text =
          SweepResults.isCount(tick) ? Formats.compact(Double.parseDouble(tick)) : shortName(tick);
      double half = Theme.layout(text, g.getFont()).getAdvance() / 2.0;
      boolean crowded = x - half < taken;
      if (!crowded || !scales.numeric()) {
        g.setColor(Theme.INK);
        Theme.write(g, text, (float) (x - half), (float) bottom + (crowded ? 43 : 29));
      }
      taken = crowded ? taken : x + half + 6;
    }
  }

  private void paintInterval(Graphics2D g, double x, Estimate value) {
    double low = getYAxisScreenValue(Math.log10(value.low()));
    double high = getYAxisScreenValue(Math.log10(value.high()));
    g.draw(new Line2D.Double(x, low, x, high));
    g.draw(new Line2D.Double(x - 4, low, x + 4, low));
    g.draw(new Line2D.Double(x - 4, high, x + 4, high));
  }

  /** Leaves out a file's folders, unless they are what tells it from another. */
  private String shortName(String tick) {
    String name = new File(tick).getName();
    return plot.ticks().stream().filter(other -> new File(other).getName().equals(name)).count() > 1
        ? tick
        : name;
  }
}
