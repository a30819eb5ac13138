package dev.nearbench.reports.internal.model;

import java.util.List;

/** A median and the interval around it. */
public record Estimate(double median, double low, double high) {
  /** Returns the median and the range of one or more samples. */
  public static Estimate of(List<Double> samples) {
    double[] sorted = samples.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    int last = sorted.length - 1;
    return new Estimate((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
  }

  /** Returns this over another estimate, with the widest interval that the two allow. */
  public Estimate over(Estimate other) {
    return new Estimate(median / other.median, low / other.high, high / other.low);
  }
}
