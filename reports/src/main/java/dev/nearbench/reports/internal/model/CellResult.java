package dev.nearbench.reports.internal.model;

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
