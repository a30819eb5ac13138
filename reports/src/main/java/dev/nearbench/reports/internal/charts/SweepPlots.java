package dev.nearbench.reports.internal.charts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.SweepResults;
import java.awt.Color;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns a sweep into plots of time and of speed-up. */
public final class SweepPlots {
  /** If more lines would share a backend's colour, every line gets a colour of its own. */
  private static final int MAX_LINES_OF_COLOUR = 3;

  private final SweepResults sweep;
  private final Palette palette;
  private final Map<String, List<SweepResults.Entry>> byLine;

  /** Colours the lines by backend. */
  public SweepPlots(SweepResults sweep) {
    this(sweep, new Palette(List.of()));
  }

  SweepPlots(SweepResults sweep, Palette palette) {
    this.sweep = sweep;
    this.palette = palette;
    this.byLine =
        sweep.entries().stream().collect(groupingBy(this::lineName, LinkedHashMap::new, toList()));
  }

  /** Returns the entries of each line, by its name. */
  public Map<String, List<SweepResults.Entry>> byLine() {
    return byLine;
  }

  public Optional<Plot> time(Span span) {
    return Optional.of(
            plot("Time: " + span, "milliseconds", false, entry -> entry.result().time(span)))
        .filter(plot -> !plot.lines().isEmpty());
  }

  /** Returns the plot of speed-ups over a baseline, unless every one of them is 1. */
  Optional<Plot> speedUp(Span span, Baseline baseline) {
    return Optional.of(
            plot(
                "Speed-up over " + baseline + ": " + span,
                "times as fast",
                true,
                entry -> baseline.speedUp(entry.run(), entry.result(), span)))
        .filter(
            plot ->
                plot.lines().stream()
                    .flatMap(line -> line.values().values().stream())
                    .anyMatch(value -> value.median() != 1));
  }

  private Plot plot(
      String title,
      String unit,
      boolean ratio,
      Function<SweepResults.Entry, Optional<Estimate>> measure) {
    List<Plot.Line> lines = new ArrayList<>();
    Map<Color, Integer> linesOfColour = new HashMap<>();
    List<String> names = List.copyOf(byLine.keySet());
    boolean crowded =
        byLine.values().stream()
            .collect(groupingBy(this::usualColour, Collectors.counting()))
            .values()
            .stream()
            .anyMatch(count -> count > MAX_LINES_OF_COLOUR);
    byLine.forEach(
        (name, entries) -> {
          Color colour = crowded ? Palette.numbered(names.indexOf(name)) : usualColour(entries);
          int variant =
              crowded ? names.indexOf(name) : linesOfColour.merge(colour, 1, Integer::sum) - 1;
          Map<String, Estimate> values = new HashMap<>();
          entries.forEach(
              entry ->
                  measure.apply(entry).ifPresent(value -> values.put(sweep.tick(entry), value)));
          if (!values.isEmpty()) {
            lines.add(new Plot.Line(name, colour, variant, values));
          }
        });
    return new Plot(title, subtitle(), sweep.axis(), unit, sweep.ticks(), lines, ratio);
  }

  private Color usualColour(List<SweepResults.Entry> line) {
    return palette.ofLine(line.get(0).run(), line.get(0).cell().method());
  }

  String subtitle() {
    Map<String, String> fixed = new LinkedHashMap<>(sweep.fixed());
    sweep.entries().stream()
        .flatMap(entry -> entry.cell().method().settings().entrySet().stream())
        .filter(this::isFixed)
        .forEach(setting -> fixed.put(setting.getKey(), setting.getValue()));
    return subtitle(fixed, sweep.entries());
  }

  /** Names the settings and the hardware. */
  static String subtitle(Map<String, String> settings, List<SweepResults.Entry> entries) {
    Map<String, String> shown = new LinkedHashMap<>(settings);
    shown.computeIfPresent("data", (name, path) -> new File(path).getName());
    return Formats.settings(shown, ", ") + ". " + hardware(entries);
  }

  static String hardware(List<SweepResults.Entry> entries) {
    return entries.stream()
        .flatMap(
            entry -> {
              Machine machine = entry.run().info().machine();
              return machine.device(entry.cell().method().backend()).stream()
                  .map(
                      device ->
                          device.gpu()
                              ? device.name()
                              : machine.cpu() + ", " + machine.threads() + " processors");
            })
        .distinct()
        .collect(joining("; "));
  }

  /** Names a line by its method, with only the settings that tell it from the others. */
  private String lineName(SweepResults.Entry entry) {
    Method method = entry.cell().method();
    Map<String, String> settings = method.settings();
    settings.remove(sweep.axis());
    settings.entrySet().removeIf(this::isFixed);
    return (sweep.runs().size() > 1 ? entry.run().name() + ": " : "")
        + entry.run().title(method)
        + ", "
        + entry.run().info().machine().label(method.backend())
        + (settings.isEmpty() ? "" : ", " + Formats.settings(settings, " "));
  }

  /** Returns whether every method that has a setting has this value of it. */
  private boolean isFixed(Map.Entry<String, String> setting) {
    return sweep.entries().stream()
        .map(
            entry ->
                entry.cell().method().settings().getOrDefault(setting.getKey(), setting.getValue()))
        .allMatch(setting.getValue()::equals);
  }
}
