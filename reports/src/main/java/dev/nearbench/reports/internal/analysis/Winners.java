package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fastest among some results. */
public final class Winners {
  private Winners() {}

  /** Returns the fastest exact result, or if none is exact, the fastest of the best recall. */
  public static Optional<CellResult> among(Stream<CellResult> results, Span span) {
    return results
        .filter(result -> result.time(span).isPresent())
        .min(
            Comparator.comparing(CellResult::approximate)
                .thenComparingDouble(result -> -result.recallOrOne())
                .thenComparingDouble(result -> ms(result, span)));
  }

  /**
   * Returns the words that describe the winner {@link #among} some results: "fastest", or "only" if
   * nothing of equal quality competed. "steady", "exact" or "best-recall" follows if other results
   * were excluded on that ground. A lone result of the best recall is the "most accurate".
   */
  public static String standing(List<CellResult> results, Span span) {
    CellResult winner = among(results.stream(), span).orElseThrow();
    List<CellResult> timed =
        results.stream().filter(result -> result.time(span).isPresent()).toList();
    long equals =
        timed.stream()
            .filter(
                result ->
                    result.approximate() == winner.approximate()
                        && result.recallOrOne() == winner.recallOrOne())
            .count();
    boolean leadsByRecall = winner.approximate() && equals < timed.size();
    return (equals > 1 ? "fastest" : leadsByRecall ? "most accurate" : "only")
        + (results.stream().anyMatch(result -> result.status() == Status.UNSTEADY) ? " steady" : "")
        + (leadsByRecall && equals > 1 ? " best-recall" : "")
        + (!winner.approximate() && equals < timed.size() ? " exact" : "");
  }

  public static double ms(CellResult result, Span span) {
    return result.time(span).orElseThrow().median();
  }

  /** Returns a run's results by their problem, in running order. */
  public static Map<Problem, List<CellResult>> byProblem(Run run) {
    return run.results().stream()
        .collect(
            Collectors.groupingBy(
                result -> result.cell().problem(), LinkedHashMap::new, Collectors.toList()));
  }

  /** Returns some results' headline spans, and then the end-to-end total. */
  public static List<Span> spans(Stream<CellResult> results) {
    return Stream.concat(
            results.flatMap(result -> result.headlineSpans().stream()), Stream.of(Span.WHOLE))
        .distinct()
        .toList();
  }
}
