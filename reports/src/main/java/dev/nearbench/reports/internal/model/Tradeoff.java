package dev.nearbench.reports.internal.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The results on one problem whose methods trade recall for speed. They become one section of a
 * report, whatever settings each method swept.
 *
 * @param label the study's name for the case, or empty
 */
public record Tradeoff(String label, Problem problem, List<SweepResults.Entry> entries) {
  /** Finds the problems on which an approximate method meets another, or has several recalls. */
  public static List<Tradeoff> findIn(List<Run> runs) {
    Map<List<Object>, List<SweepResults.Entry>> groups = new LinkedHashMap<>();
    for (Run run : runs) {
      for (CellResult result : run.results()) {
        groups
            .computeIfAbsent(
                List.of(result.cell().label(), result.cell().problem()), key -> new ArrayList<>())
            .add(new SweepResults.Entry(run, result));
      }
    }
    return groups.values().stream()
        .map(
            entries ->
                new Tradeoff(
                    entries.get(0).cell().label(), entries.get(0).cell().problem(), entries))
        .filter(Tradeoff::hasChoice)
        .toList();
  }

  /** Returns whether recall is what the problem was run for, so that no other section is needed. */
  public boolean isRecallStudy() {
    return entries.stream().anyMatch(entry -> entry.cell().method().targetRecall().isPresent())
        || approximate().map(result -> result.cell().method().algorithm()).distinct().count() > 1;
  }

  /** Returns whether some method was measured at several recalls. */
  public boolean hasCurve() {
    return approximate()
        .collect(
            Collectors.groupingBy(
                result ->
                    List.of(result.cell().method().algorithm(), result.cell().method().backend()),
                Collectors.mapping(CellResult::recallOrOne, Collectors.toSet())))
        .values()
        .stream()
        .anyMatch(recalls -> recalls.size() > 1);
  }

  /** Returns the queries of one call. */
  public int batch() {
    return Math.min(problem.queries(), problem.batch().orElse(problem.queries()));
  }

  /** Returns the same results as a sweep with one tick, for its tables. */
  public SweepResults asSweep() {
    Map<String, String> fixed = problem.settings();
    fixed.remove("n");
    return new SweepResults(label, "n", fixed, entries);
  }

  private boolean hasChoice() {
    long algorithms =
        entries.stream()
            .filter(entry -> entry.result().status() == Status.OK)
            .map(entry -> entry.cell().method().algorithm())
            .distinct()
            .count();
    long recalls = approximate().map(CellResult::recall).distinct().count();
    return recalls > 1 || (recalls == 1 && algorithms > 1);
  }

  private Stream<CellResult> approximate() {
    return entries.stream()
        .map(SweepResults.Entry::result)
        .filter(result -> result.approximate() && result.queryRate(Span.END_TO_END).isPresent());
  }
}
