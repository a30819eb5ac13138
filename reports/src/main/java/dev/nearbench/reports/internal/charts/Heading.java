package dev.nearbench.reports.internal.charts;

import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.util.List;
import org.knowm.xchart.internal.chartpart.Annotation;

/** A title with a subtitle, which XChart cannot draw. */
final class Heading extends Annotation {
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
