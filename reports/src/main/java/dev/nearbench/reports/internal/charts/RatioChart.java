package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Table;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Ratios as labelled bars from 1, on a logarithmic axis: a row for each subject, and panels side by
 * side.
 *
 * @param panels the title of each panel's axis
 * @param series the name of each bar of a row
 */
record RatioChart(
    String title, String subtitle, List<String> panels, List<String> series, List<Row> rows)
    implements Figure {
  private static final List<Color> COLOURS = List.of(new Color(0x332288), new Color(0xe69f00));
  private static final int PANEL = 210;

  /** Room for the label of the longest bar. */
  private static final int GAP = 56;

  private static final int BAR = 13;
  private static final int ROW_GAP = 9;
  private static final int LINE = 18;

  /**
   * One subject.
   *
   * @param ratios by the names of a panel and a series; one that was not measured has none
   */
  record Row(String name, String detail, Map<List<String>, Estimate> ratios) {}

  @Override
  public Table numbers() {
    List<List<String>> lines = new ArrayList<>();
    for (Row row : rows) {
      for (String panel : panels) {
        for (String name : series) {
          Optional.ofNullable(row.ratios().get(List.of(panel, name)))
              .ifPresent(
                  ratio ->
                      lines.add(
                          List.of(
                              row.name(),
                              row.detail(),
                              panel,
                              name,
                              Formats.decimal(ratio.median()),
                              Formats.decimal(ratio.low()),
                              Formats.decimal(ratio.high()))));
        }
      }
    }
    return new Table(
        List.of("method", "problem", "measure", "span", "ratio", "low", "high"), lines);
  }

  @Override
  public Drawing drawing() {
    Axis axis =
        Axis.logarithmic(
            "",
            DoubleStream.concat(
                DoubleStream.of(1),
                rows.stream()
                    .flatMap(row -> row.ratios().values().stream())
                    .flatMapToDouble(ratio -> DoubleStream.of(ratio.low(), ratio.high()))));
    int left =
        2 * Drawing.MARGIN
            + Theme.widest(rows.stream().flatMap(row -> Stream.of(row.name(), row.detail())));
    int top = Drawing.MARGIN + LINE + 4;
    int pitch = BAR * Math.max(2, series.size()) + ROW_GAP;
    int bottom = top + pitch * rows.size();
    return new Drawing(
        left + (PANEL + GAP) * panels.size(),
        bottom + 2 * LINE + Drawing.MARGIN,
        g -> {
          Theme.legend(
              g, series, name -> COLOURS.get(series.indexOf(name)), Drawing.MARGIN, Drawing.MARGIN);
          for (int i = 0; i < rows.size(); i++) {
            Theme.write(g, rows.get(i).name(), Drawing.MARGIN, top + pitch * i + 10);
            Theme.write(g, rows.get(i).detail(), Drawing.MARGIN, top + pitch * i + 10 + BAR);
          }
          for (int i = 0; i < panels.size(); i++) {
            paintPanel(
                g,
                panels.get(i),
                axis,
                new Rectangle2D.Double(left + (PANEL + GAP) * i, top, PANEL, bottom - top));
          }
        });
  }

  private void paintPanel(Graphics2D g, String panel, Axis axis, Rectangle2D frame) {
    DoubleUnaryOperator across = ratio -> frame.getX() + PANEL * axis.share(Math.log10(ratio));
    for (Axis.Mark mark : axis.marks()) {
      double x = frame.getX() + PANEL * axis.share(mark.place());
      Theme.line(
          g,
          mark.place() == 0 ? Theme.FAINT_INK : Theme.GRID,
          x,
          frame.getMinY(),
          x,
          frame.getMaxY());
      Theme.writeCentred(g, mark.label(), x, frame.getMaxY() + 10);
    }
    Theme.writeCentred(g, panel + axis.title(), frame.getCenterX(), frame.getMaxY() + 10 + LINE);
    double one = across.applyAsDouble(1);
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < series.size(); i++) {
        Estimate ratio = rows.get(row).ratios().get(List.of(panel, series.get(i)));
        if (ratio != null) {
          double y =
              frame.getY()
                  + frame.getHeight() * row / rows.size()
                  + ROW_GAP / 2.0
                  + BAR * (i + 0.5);
          double end = across.applyAsDouble(ratio.median());
          double high = across.applyAsDouble(ratio.high());
          g.setColor(COLOURS.get(i));
          g.fill(
              new Rectangle2D.Double(
                  Math.min(one, end),
                  y - BAR / 2.0 + 1,
                  Math.max(1, Math.abs(end - one)),
                  BAR - 2));
          Theme.line(g, Theme.FAINT_INK, across.applyAsDouble(ratio.low()), y, high, y);
          Theme.write(g, Formats.number(ratio.median()) + "×", Math.max(one, high) + 4, y);
        }
      }
    }
  }
}
