package dev.nearbench.reports.internal.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A run and the results that it has so far.
 *
 * @param name what tells it from the other runs of a report
 */
public record Run(String name, RunInfo info, List<CellResult> results) {
  /** Names a method, with only the settings that tell it from the run's other methods. */
  public String name(Method method) {
    Map<String, String> settings = method.settingsAmong(info.cells().stream().map(Cell::method));
    return (title(method)
            + " on "
            + info.machine().label(method.backend())
            + " "
            + Formats.settings(settings, " "))
        .strip();
  }

  /** Does the same, and adds any effort that was tuned to the cell's recall. */
  public String name(CellResult result) {
    String tuned = Formats.settings(result.tunedParams(), " ");
    return name(result.cell().method()) + (tuned.isEmpty() ? "" : " (" + tuned + ")");
  }

  /** Returns a method's algorithm, marked if it is a rival that ran without its SIMD code. */
  public String title(Method method) {
    return method.algorithm() + (lacksSimd(method) ? " (no SIMD)" : "");
  }

  public boolean lacksSimd(Method method) {
    return library(method).filter(RunInfo.Library::lacksSimd).isPresent();
  }

  public Optional<RunInfo.Library> library(Method method) {
    return Optional.ofNullable(info.libraries().get(method.algorithm()));
  }

  /** Returns the problems of a cell's case that are of its own kind. */
  public Stream<Problem> problemsOfCase(Cell cell) {
    return results.stream()
        .map(CellResult::cell)
        .filter(other -> other.label().equals(cell.label()))
        .map(Cell::problem)
        .filter(other -> other.kind().equals(cell.problem().kind()));
  }

  /** Returns whether any interval is that of a single fork's iterations. */
  public boolean hasSingleForkTimings() {
    return results.stream()
        .flatMap(result -> result.timings().stream())
        .anyMatch(timing -> timing.forksMs().size() == 1);
  }
}
