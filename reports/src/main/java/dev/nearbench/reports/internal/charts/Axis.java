package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Formats;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One axis of a chart. Values are placed on it by the caller's own scale, such as their logarithm.
 *
 * @param marks ascending
 */
record Axis(String title, double min, double max, List<Mark> marks) {
  private static final String LOG_SCALE = " (log scale)";

  /**
   * A logarithmic axis spans at least a factor of six, so that two marks fall inside and noise
   * looks small.
   */
  private static final double MIN_DECADES = 0.8;

  private static final double MARGIN = 0.04;

  /** A labelled place. */
  record Mark(double place, String label) {}

  /**
   * Returns an axis for the logarithms of some values, marked at decades, and at 2 and 5 if there
   * is room.
   */
  static Axis logarithmic(String title, DoubleStream values) {
    DoubleSummaryStatistics range = values.map(Math::log10).summaryStatistics();
    double padding = Math.max(MARGIN, (MIN_DECADES - (range.getMax() - range.getMin())) / 2);
    double min = range.getMin() - padding;
    double max = range.getMax() + padding;
    List<Integer> steps = max - min > 2.5 ? List.of(1) : List.of(1, 2, 5);
    return new Axis(
        title + LOG_SCALE,
        min,
        max,
        IntStream.rangeClosed((int) Math.floor(min), (int) Math.ceil(max))
            .boxed()
            .flatMap(decade -> steps.stream().map(step -> step * Math.pow(10, decade)))
            .map(Axis::logarithmicMark)
            .filter(mark -> mark.place() >= min && mark.place() <= max)
            .toList());
  }

  /** Returns a logarithmic axis that is marked at just some ascending values. */
  static Axis logarithmicAt(String title, List<Double> values) {
    List<Mark> marks = values.stream().map(Axis::logarithmicMark).toList();
    return new Axis(
        title + LOG_SCALE, marks.get(0).place(), marks.get(marks.size() - 1).place(), marks);
  }

  /** Returns an axis with a name at each of 0, 1, 2 and so on. */
  static Axis named(String title, List<String> names) {
    return new Axis(
        title,
        -0.5,
        names.size() - 0.5,
        IntStream.range(0, names.size())
            .mapToObj(place -> new Mark(place, names.get(place)))
            .toList());
  }

  static Axis linear(String title, DoubleStream values) {
    DoubleSummaryStatistics range = values.summaryStatistics();
    double padding =
        range.getMax() > range.getMin() ? 0 : Math.max(1, Math.abs(range.getMax()) / 2);
    double min = range.getMin() - padding;
    double max = range.getMax() + padding;
    int exponent = (int) Math.floor(Math.log10((max - min) / 6));
    double least = (max - min) / 6 / Math.pow(10, exponent);
    BigDecimal step =
        BigDecimal.valueOf(least > 5 ? 10 : least > 2 ? 5 : 2).scaleByPowerOfTen(exponent);
    BigDecimal first = BigDecimal.valueOf(min).divide(step, 0, RoundingMode.CEILING).multiply(step);
    return new Axis(
        title,
        min,
        max,
        Stream.iterate(first, step::add)
            .limit(7)
            .filter(value -> value.doubleValue() <= max)
            .map(BigDecimal::stripTrailingZeros)
            .map(
                value ->
                    new Mark(
                        value.doubleValue(),
                        Math.abs(exponent) > 6 ? value.toString() : value.toPlainString()))
            .toList());
  }

  /** Returns how far along the axis a place is, from 0 to 1. */
  double share(double place) {
    return (place - min) / (max - min);
  }

  private static Mark logarithmicMark(double value) {
    return new Mark(Math.log10(value), Formats.compact(value));
  }
}
