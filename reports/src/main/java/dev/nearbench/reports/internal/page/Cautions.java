package dev.nearbench.reports.internal.page;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What a reader must know before trusting a run's figures. */
final class Cautions {
  private Cautions() {}

  static List<String> of(Run run) {
    RunInfo info = run.info();
    List<String> cautions = new ArrayList<>();
    long wrong = run.results().stream().filter(result -> result.status() == Status.WRONG).count();
    if (wrong > 0) {
      cautions.add("Cells with a wrong answer: " + wrong + ". They are listed, and not charted.");
    }
    long unsteady =
        run.results().stream().filter(result -> result.status() == Status.UNSTEADY).count();
    if (unsteady > 0) {
      cautions.add(
          "Cells whose time never settled: "
              + unsteady
              + ". They are listed, and enter no speed-up or verdict.");
    }
    List<CellResult> loaded = run.results().stream().filter(CellResult::underLoad).toList();
    if (!loaded.isEmpty()) {
      cautions.add(
          "Cells that were measured on a busy machine, and may be too slow: "
              + loaded.size()
              + ". At worst, "
              + Formats.load(
                  Collections.max(
                      loaded,
                      Comparator.comparingDouble(
                          result -> result.measures().getOrDefault(CellResult.OTHER_LOAD, 0.0))))
              + ". The tables of resources give each one's load.");
    }
    if (run.results().size() < info.cells().size()) {
      cautions.add(
          "The run is unfinished: "
              + run.results().size()
              + " of "
              + info.cells().size()
              + " cells have ended.");
    }
    if (run.hasSingleForkTimings()) {
      cautions.add(
          "Cells ran in one fork only, so an interval is the range of that fork's iterations and"
              + " understates the spread between runs. Use --forks 3 or more to publish.");
    }
    if (info.machine().devices().stream().noneMatch(Machine.Device::gpu)) {
      cautions.add("No GPU took part: every time here is a CPU's.");
    }
    List<String> scalar =
        info.libraries().values().stream()
            .filter(RunInfo.Library::lacksSimd)
            .map(RunInfo.Library::version)
            .distinct()
            .toList();
    if (!scalar.isEmpty()) {
      cautions.add(
          "Rivals that ran without their SIMD code, and may be several times slower than they can be: "
              + String.join(", ", scalar)
              + ". The manual's page on rivals says what each needs.");
    }
    long throttled =
        run.results().stream()
            .filter(result -> result.measures().getOrDefault(CellResult.THROTTLED, 0.0) > 0)
            .count();
    if (throttled > 0) {
      cautions.add(
          "Cells in which the GPU lowered its clock for power or heat: " + throttled + ".");
    }
    return cautions;
  }
}
