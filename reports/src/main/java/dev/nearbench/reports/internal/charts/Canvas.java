package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.charts.Theme.Heading;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.function.Consumer;
import org.knowm.xchart.PieSeries;
import org.knowm.xchart.internal.chartpart.Chart;
import org.knowm.xchart.style.PieStyler;

/** A kind of chart that XChart lacks, in a form that its encoders take. */
final class Canvas extends Chart<PieStyler, PieSeries> {
  /** Where the room below the heading starts. */
  static final int TOP = 72;

  static final int MARGIN = 12;

  private final Heading heading;
  private final Consumer<Graphics2D> body;

  Canvas(int width, int height, String title, String subtitle, Consumer<Graphics2D> body) {
    super(Math.max(width, Heading.width(subtitle)), height, new PieStyler());
    heading = new Heading(title, subtitle);
    this.body = body;
  }

  @Override
  public void paint(Graphics2D g, int width, int height) {
    g.setColor(Color.WHITE);
    g.fillRect(0, 0, width, height);
    heading.paint(g);
    g.setFont(Theme.TEXT);
    body.accept(g);
  }
}
