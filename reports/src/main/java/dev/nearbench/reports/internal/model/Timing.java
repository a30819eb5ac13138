package dev.nearbench.reports.internal.model;

import java.util.List;

/**
 * The times of one span of a cell.
 *
 * @param forksMs for each forked JVM, the median call of each iteration, in milliseconds
 */
public record Timing(Span span, List<List<Double>> forksMs) {
  /** Returns the median and range of the forks' medians, or of a lone fork's iterations. */
  public Estimate estimate() {
    return Estimate.of(
        forksMs.size() == 1
            ? forksMs.get(0)
            : forksMs.stream().map(fork -> Estimate.of(fork).median()).toList());
  }
}
