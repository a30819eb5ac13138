package dev.nearbench.bench.internal.harness;

import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes a plan's cells in turn, and saves what becomes of each. */
public final class Harness {
  private Harness() {}

  /**
   * Runs every cell that the folder has no measurement of.
   *
   * @param budget the time after which no cell is started
   */
  public static void run(
      Plan plan, RunFolder folder, JmhSettings settings, Duration budget, PrintWriter err)
      throws IOException {
    long start = System.nanoTime();
    SkipPolicy skips = new SkipPolicy(plan.backends());
    List<Integer> pending = new ArrayList<>();
    for (int position = 0; position < plan.cells().size(); position++) {
      Optional<CellResult> finished = folder.result(position).filter(Harness::isFinal);
      finished.ifPresent(skips::remember);
      if (finished.isEmpty()) {
        pending.add(position);
      }
    }
    Progress progress = new Progress(err, pending.size());
    try (CellRunner runner =
        new CellRunner(folder, settings, plan.inputs(), folder.info().machine())) {
      for (int position : pending) {
        Cell cell = plan.cells().get(position);
        CellResult result = skips.of(cell).orElse(null);
        if (result == null && Duration.ofNanos(System.nanoTime() - start).compareTo(budget) > 0) {
          // Keep an earlier attempt's result, which says more than "skipped".
          result =
              folder
                  .result(position)
                  .orElse(
                      CellResult.skipped(
                          cell,
                          Status.TIMEOUT,
                          "skipped since the budget was spent; --resume runs it"));
        }
        if (result == null) {
          progress.starting(cell);
          result = runner.measure(position, cell);
        }
        folder.save(position, result);
        skips.remember(result);
        progress.ended(result);
      }
    }
  }

  /** A right or wrong answer is final. Any other status may change with more time or memory. */
  private static boolean isFinal(CellResult result) {
    return result.status() == Status.OK || result.status() == Status.WRONG;
  }
}
