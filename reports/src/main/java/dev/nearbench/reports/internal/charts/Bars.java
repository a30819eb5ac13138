package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Frontier;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Horizontal stacked bars.
 *
 * @param parts the names of the parts, which get a legend if there are several
 */
record Bars(String title, String subtitle, List<String> parts, List<Bar> bars, Table numbers)
    implements Figure {
  private static final int LENGTH = 260;
  private static final int PITCH = 24;
  private static final int HEIGHT = 16;

  /**
   * One bar.
   *
   * @param shares of the full length, by part
   * @param note stands to its right
   */
  record Bar(
      String name, Map<String, Double> shares, String note, Function<String, Color> colours) {
    Bar(String name, Map<String, Double> shares, String note) {
      this(name, shares, note, Theme::partColour);
    }
  }

  /** Returns one figure of each method that has it, in the method's colour. */
  static Optional<Figure> ofMethods(
      String title,
      String subtitle,
      String unit,
      List<Frontier> methods,
      Function<Frontier, Optional<Double>> figure,
      Palette palette) {
    double max =
        methods.stream().flatMap(method -> figure.apply(method).stream()).reduce(0.0, Math::max);
    List<Bar> bars = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    for (Frontier method : methods) {
      figure
          .apply(method)
          .ifPresent(
              value -> {
                Color colour = palette.ofMethod(method.run(), method.method());
                bars.add(
                    new Bar(
                        method.name(),
                        Map.of("", value / max),
                        Formats.number(value) + " " + unit,
                        part -> colour));
                rows.add(List.of(method.name(), Formats.decimal(value)));
              });
    }
    return max > 0
        ? Optional.of(
            new Bars(title, subtitle, List.of(""), bars, new Table(List.of("method", unit), rows)))
        : Optional.empty();
  }

  /**
   * Returns how the whole time divides at a sweep's last value, unless one part is nearly all of
   * each.
   */
  static Optional<Figure> split(SweepResults sweep) {
    List<Bar> bars = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    atLastTick(sweep)
        .forEach(
            (name, result) -> {
              Map<String, Double> shares = new LinkedHashMap<>(result.split());
              double whole = shares.values().stream().mapToDouble(Double::doubleValue).sum();
              shares.forEach((part, ms) -> rows.add(List.of(name, part, Formats.decimal(ms))));
              shares.replaceAll((part, ms) -> ms / whole);
              bars.add(new Bar(name, shares, Formats.number(whole) + " ms"));
            });
    List<String> parts =
        bars.stream().flatMap(bar -> bar.shares().keySet().stream()).distinct().toList();
    return bars.stream()
            .flatMap(bar -> bar.shares().values().stream())
            .noneMatch(share -> share > 0.1 && share < 0.9)
        ? Optional.empty()
        : Optional.of(
            new Bars(
                "Where the time goes, end to end",
                subtitle(sweep),
                parts,
                bars,
                new Table(List.of("method", "part", "ms"), rows)));
  }

  /** A method that timed out at the last value is left out. */
  private static Map<String, CellResult> atLastTick(SweepResults sweep) {
    Map<String, CellResult> results = new LinkedHashMap<>();
    new SweepPlots(sweep)
        .byLine()
        .forEach(
            (line, entries) ->
                entries.stream()
                    .filter(
                        entry ->
                            sweep.tick(entry).equals(sweep.lastTick())
                                && entry.result().status() == Status.OK)
                    .forEach(entry -> results.put(line, entry.result())));
    return results;
  }

  private static String subtitle(SweepResults sweep) {
    return sweep.axis()
        + "="
        + new File(sweep.lastTick()).getName()
        + ", "
        + new SweepPlots(sweep).subtitle();
  }

  @Override
  public Drawing drawing() {
    int left = 2 * Drawing.MARGIN + Theme.widest(bars.stream().map(Bar::name));
    int top = Drawing.MARGIN + (parts.size() > 1 ? PITCH : 0);
    return new Drawing(
        left + LENGTH + 80,
        top + PITCH * bars.size() + Drawing.MARGIN,
        g -> {
          if (parts.size() > 1) {
            Theme.legend(g, parts, Theme::partColour, left, Drawing.MARGIN + 2);
          }
          for (int row = 0; row < bars.size(); row++) {
            paint(g, bars.get(row), left, top + PITCH * row);
          }
        });
  }

  private void paint(Graphics2D g, Bar bar, int left, int top) {
    g.setColor(Theme.GRID);
    g.fillRect(left, top, LENGTH, HEIGHT);
    double x = left;
    for (String part : parts) {
      double width = LENGTH * bar.shares().getOrDefault(part, 0.0);
      g.setColor(bar.colours().apply(part));
      g.fill(new Rectangle2D.Double(x, top, width, HEIGHT));
      x += width;
    }
    Theme.write(g, bar.name(), Drawing.MARGIN, top + HEIGHT / 2.0);
    Theme.write(g, bar.note(), left + LENGTH + 8f, top + HEIGHT / 2.0);
  }
}
