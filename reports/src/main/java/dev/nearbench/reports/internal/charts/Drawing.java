package dev.nearbench.reports.internal.charts;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.util.function.Consumer;

/**
 * A picture that any kind of graphics can take. It has no title, so that it can go into a paper as
 * it is.
 *
 * @param body paints within the size, on white, in the theme's font
 */
public record Drawing(int width, int height, Consumer<Graphics2D> body) {
  static final int MARGIN = 12;

  void paint(Graphics2D g) {
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    g.setColor(Color.WHITE);
    g.fillRect(0, 0, width, height);
    body.accept(g);
  }
}
