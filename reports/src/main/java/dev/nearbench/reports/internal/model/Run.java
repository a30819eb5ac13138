package dev.nearbench.reports.internal.model;

import java.util.List;
import java.util.Map;

/**
 * A run and the results that it has so far.
 *
 * @param name what tells it from the other runs of a report
 */
public record Run(String name, RunInfo info, List<CellResult> results) {
  /** Names a method, with only the settings that tell it from the run's other methods. */
  public String name(Method method) {
    Map<String, String> settings = method.settingsAmong(info.cells().stream().map(Cell::method));
    return (method.algorithm()
            + " on "
            + info.machine().label(method.backend())
            + " "
            + Formats.settings(settings, " "))
        .strip();
  }

  /** Returns whether any interval is that of a single fork's iterations. */
  public boolean hasSingleForkTimings() {
    return results.stream()
        .flatMap(result -> result.timings().stream())
        .anyMatch(timing -> timing.forksMs().size() == 1);
  }
}
