package dev.nearbench.reports.internal.charts;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * A map of coloured tiles with up to three lines of text each.
 *
 * @param rows from the bottom up
 * @param tiles gives that of a column and a row
 */
record LabelledGrid(
    List<String> columns, List<String> rows, BiFunction<Integer, Integer, Tile> tiles) {
  private static final int ROW = 62;
  private static final int PADDING = 24;

  record Tile(Color colour, List<String> lines) {
    static final Tile EMPTY = new Tile(Theme.GRID, List.of("no time"));
  }

  Chart<?, ?> chart(String title, String subtitle) {
    Stream<String> texts =
        IntStream.range(0, columns.size() * rows.size())
            .mapToObj(at -> tiles.apply(at / rows.size(), at % rows.size()))
            .flatMap(tile -> tile.lines().stream());
    int width = PADDING + widest(Stream.concat(texts, columns.stream()));
    int left = Canvas.MARGIN + widest(rows.stream()) + PADDING / 2;
    int bottom = Canvas.TOP + ROW * rows.size();
    return new Canvas(
        left + width * columns.size() + Canvas.MARGIN,
        bottom + 32,
        title,
        subtitle,
        g -> {
          for (int x = 0; x < columns.size(); x++) {
            for (int y = 0; y < rows.size(); y++) {
              paint(g, tiles.apply(x, y), left + width * x, bottom - ROW * (y + 1), width);
            }
            Theme.write(g, columns.get(x), left + width * x + 10f, bottom + 18f);
          }
          for (int y = 0; y < rows.size(); y++) {
            Theme.write(g, rows.get(y), Canvas.MARGIN, bottom - ROW * (y + 0.5f) + 4);
          }
        });
  }

  private static int widest(Stream<String> texts) {
    return texts.mapToInt(Theme::width).max().orElse(0);
  }

  private static void paint(Graphics2D g, Tile tile, int left, int top, int width) {
    g.setColor(tile.colour());
    g.fillRect(left, top, width - 3, ROW - 3);
    g.setColor(Theme.INK);
    for (int line = 0; line < tile.lines().size(); line++) {
      Theme.write(g, tile.lines().get(line), left + 10f, top + 18f + 16 * line);
    }
  }
}
