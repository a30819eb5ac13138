package dev.nearbench.reports.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of a cell.
 *
 * @param reason why there are no times, or empty
 * @param attempted false if the cell was skipped, so that a resumed run considers it again
 * @param compileMs the time to compile or load the kernels, which no timing includes
 * @param recall the share of the true answer that was found, where the problem has such a measure
 * @param measures any further figures, by the names of their columns
 */
public record CellResult(
    Cell cell,
    Status status,
    String reason,
    boolean attempted,
    List<Timing> timings,
    double compileMs,
    @Nullable Double recall,
    Map<String, Double> measures) {
  public static final String RECALL = "recall";

  /** The mean of an approximate search's k-th distance over the true one. */
  public static final String DISTANCE_RATIO = "distance_ratio";

  /** Returns the result of a cell that ran and gave no time. */
  public static CellResult hole(Cell cell, Status status, String reason) {
    return new CellResult(cell, status, reason, true, List.of(), 0, null, Map.of());
  }

  /** Returns the result of a cell that was not run. */
  public static CellResult skipped(Cell cell, Status status, String reason) {
    return new CellResult(cell, status, reason, false, List.of(), 0, null, Map.of());
  }

  /** Returns the same measurement for a cell that differs only in its label. */
  public CellResult withCell(Cell twin) {
    return new CellResult(twin, status, reason, attempted, timings, compileMs, recall, measures);
  }

  /** Returns whether the answer came from an approximate method. */
  public boolean approximate() {
    return measures.containsKey(DISTANCE_RATIO);
  }

  /** Returns the time of a span, if it was measured and the answer was right. */
  public Optional<Estimate> time(Span span) {
    return timings.stream()
        .filter(timing -> status == Status.OK && timing.span().equals(span))
        .findFirst()
        .map(Timing::estimate);
  }

  /** Returns the build if it takes a good part of the time, and the steps that a source reports. */
  public List<Span> featured() {
    Map<String, Double> ms = new HashMap<>();
    timings.stream()
        .filter(timing -> timing.span().scope().equals(Span.RESIDENT))
        .forEach(timing -> ms.put(timing.span().phase(), timing.estimate().median()));
    List<String> phases = new ArrayList<>();
    if (3 * ms.getOrDefault(Span.BUILD, 0.0) > ms.getOrDefault(Span.TOTAL, 0.0)) {
      phases.add(Span.BUILD);
    }
    if (ms.containsKey("prefixes")) {
      phases.add("prefixes");
    }
    if (ms.containsKey("potentials")) {
      phases.addAll(List.of("distances", "potentials"));
    }
    return phases.stream().map(phase -> new Span(phase, Span.RESIDENT)).toList();
  }

  /** Returns the resident spans that sum the cell up: those that recur, or else the total. */
  public List<Span> headlines() {
    List<Span> recurring =
        Stream.of(Span.INSERT, Span.QUERY)
            .map(phase -> new Span(phase, Span.RESIDENT))
            .filter(span -> time(span).isPresent())
            .toList();
    return recurring.isEmpty() && status == Status.OK
        ? List.of(new Span(Span.TOTAL, Span.RESIDENT))
        : recurring;
  }
}
