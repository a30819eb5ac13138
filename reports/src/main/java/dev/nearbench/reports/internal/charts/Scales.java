package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.SweepResults;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Places a plot's values on linear axes, as logarithms, and chooses the marks along them. */
final class Scales {
  private static final double MARGIN = 0.04;

  private final Plot plot;
  private final boolean numeric;
  private final double bottom;
  private final double top;

  Scales(Plot plot) {
    this.plot = plot;
    numeric = plot.ticks().size() > 1 && plot.ticks().stream().allMatch(SweepResults::isCount);
    DoubleSummaryStatistics range =
        plot.lines().stream()
            .flatMap(line -> line.values().values().stream())
            .flatMapToDouble(value -> DoubleStream.of(value.low(), value.high()))
            .map(Math::log10)
            .summaryStatistics();
    if (plot.ratio()) {
      range.accept(0);
    }
    double pad = padding(range);
    bottom = range.getMin() - pad;
    top = range.getMax() + pad;
  }

  /**
   * Returns the room to leave on each side of some logarithms. The axis spans at least a factor of
   * six, so that two marks fall inside and noise looks small.
   */
  static double padding(DoubleSummaryStatistics range) {
    return Math.max(MARGIN, (0.8 - (range.getMax() - range.getMin())) / 2);
  }

  /** Returns whether neighbouring ticks may be joined by a line. */
  boolean numeric() {
    return numeric;
  }

  double x(String tick) {
    return numeric ? Math.log10(Double.parseDouble(tick)) : plot.ticks().indexOf(tick);
  }

  /** Returns a line's place at a tick. Over named ticks the lines stand side by side. */
  double x(String tick, Plot.Line line) {
    int lines = plot.lines().size();
    return x(tick) + (numeric ? 0 : 0.6 * (plot.lines().indexOf(line) - (lines - 1) / 2.0) / lines);
  }

  double left() {
    return x(plot.ticks().get(0)) - (numeric ? 0 : 0.5);
  }

  double right() {
    return x(plot.ticks().get(plot.ticks().size() - 1)) + (numeric ? 0 : 0.5);
  }

  double bottom() {
    return bottom;
  }

  double top() {
    return top;
  }

  /** Returns the values to mark on the y axis: decades, with 2 and 5 where there is room. */
  List<Double> marks() {
    return marks(bottom, top);
  }

  /** Does the same between any two logarithms. */
  static List<Double> marks(double bottom, double top) {
    List<Integer> steps = top - bottom > 3 ? List.of(1) : List.of(1, 2, 5);
    return IntStream.rangeClosed((int) Math.floor(bottom), (int) Math.ceil(top))
        .boxed()
        .flatMap(decade -> steps.stream().map(step -> step * Math.pow(10, decade)))
        .filter(value -> Math.log10(value) >= bottom && Math.log10(value) <= top)
        .toList();
  }
}
