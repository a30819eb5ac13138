package dev.nearbench.reports.internal.charts;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  Drawing drawing() {
    Stream<String> texts =
        IntStream.range(0, columns.size() * rows.size())
            .mapToObj(at -> tiles.apply(at / rows.size(), at % rows.size()))
            .flatMap(tile -> tile.lines().stream());
    int width = PADDING + Theme.widest(Stream.concat(texts, columns.stream()));
    int left = Drawing.MARGIN + Theme.widest(rows.stream()) + PADDING / 2;
    int bottom = Drawing.MARGIN + ROW * rows.size();
    return new Drawing(
        left + width * columns.size() + Drawing.MARGIN,
        bottom + 32,
        g -> {
          for (int x = 0; x < columns.size(); x++) {
            for (int y = 0; y < rows.size(); y++) {
              paint(g, tiles.apply(x, y), left + width * x, bottom - ROW * (y + 1), width);
            }
            Theme.write(g, columns.get(x), left + width * x + 10f, bottom + 14f);
          }
          for (int y = 0; y < rows.size(); y++) {
            Theme.write(g, rows.get(y), Drawing.MARGIN, bottom - ROW * (y + 0.5f));
          }
        });
  }

  private static void paint(Graphics2D g, Tile tile, int left, int top, int width) {
    g.setColor(tile.colour());
    g.fillRect(left, top, width - 3, ROW - 3);
    for (int line = 0; line < tile.lines().size(); line++) {
      Theme.write(g, tile.lines().get(line), left + 10f, top + 14f + 16 * line);
    }
  }
}
