package dev.nearbench.bench.internal.harness;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides which cells need not run: those measured already under another label, unsupported ones,
 * and those at least as large as one that ran out of time or memory.
 */
final class SkipPolicy {
  private final Plan plan;
  private final Map<Cell, CellResult> measured = new HashMap<>();
  private final List<CellResult> tooLarge = new ArrayList<>();

  SkipPolicy(Plan plan) {
    this.plan = plan;
  }

  /** Takes note of a cell that has ended. */
  void remember(CellResult result) {
    if (result.status() == Status.OK) {
      measured.put(result.cell().withLabel(""), result);
    }
    if (result.attempted()
        && (result.status() == Status.TIMEOUT || result.status() == Status.OUT_OF_MEMORY)) {
      tooLarge.add(result);
    }
  }

  /** Returns a cell's result if it can be skipped, and nothing if it must run. */
  Optional<CellResult> of(Cell cell) {
    CellResult twin = measured.get(cell.withLabel(""));
    if (twin != null) {
      return Optional.of(twin.withCell(cell));
    }
    return plan.unsupportedReason(cell)
        .map(reason -> CellResult.skipped(cell, Status.UNSUPPORTED, reason))
        .or(
            () ->
                tooLarge.stream()
                    .filter(
                        earlier ->
                            earlier.cell().method().equals(cell.method())
                                && cell.problem().atLeastAsLargeAs(earlier.cell().problem()))
                    .map(
                        earlier ->
                            CellResult.skipped(
                                cell,
                                earlier.status(),
                                "skipped, since n="
                                    + earlier.cell().problem().n()
                                    + " ended in "
                                    + earlier.status()
                                    + " and this is no smaller"))
                    .findFirst());
  }
}
