package dev.nearbench.bench.internal.harness;

import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Timing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Decides whether a cell's iterations agree well enough for their median to be its time. */
final class Steadiness {
  /** Two times agree if they are within this factor, or differ by less than the timer's jitter. */
  private static final double FACTOR = 1.3;

  private static final double JITTER_MS = 0.02;

  private Steadiness() {}

  /**
   * Says why some timings are not steady. A cell's time is the median of its forks, so it stands
   * while most of those are steady.
   */
  static Optional<String> unsteadyReason(List<Timing> timings) {
    for (Timing timing : timings) {
      List<List<Double>> unsteady =
          timing.forksMs().stream().filter(fork -> !isSteady(fork)).toList();
      if (2 * unsteady.size() >= timing.forksMs().size()) {
        return Optional.of(
            "the iterations of "
                + timing.span()
                + " took "
                + unsteady.get(0).stream().map(Formats::number).collect(Collectors.joining(", "))
                + " ms");
      }
    }
    return Optional.empty();
  }

  /** Most iterations must agree with the median, and the last must not be much faster than it. */
  private static boolean isSteady(List<Double> iterations) {
    double median = Estimate.of(iterations).median();
    double last = iterations.get(iterations.size() - 1);
    return 2 * iterations.stream().filter(ms -> agree(ms, median)).count() > iterations.size()
        && (last > median || agree(last, median));
  }

  private static boolean agree(double one, double other) {
    return Math.max(one, other) <= FACTOR * Math.min(one, other) + JITTER_MS;
  }
}
