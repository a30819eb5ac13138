package dev.nearbench.bench.internal.harness;

import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Takes a plan's cells, small ones first, and saves what becomes of each. */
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
    SkipPolicy skips = new SkipPolicy(plan);
    // The build key of each cell that is left, by its position.
    SortedMap<Integer, Object> pending = new TreeMap<>(smallFirst(plan.cells()));
    for (int position = 0; position < plan.cells().size(); position++) {
      Optional<CellResult> finished = folder.result(position).filter(Harness::isFinal);
      finished.ifPresent(skips::remember);
      if (finished.isEmpty()) {
        Cell cell = plan.cells().get(position);
        pending.put(position, Catalog.familyOf(cell.method().algorithm()).buildKey(cell));
      }
    }
    Progress progress = new Progress(err, pending.size());
    CellRunner.Sink sink =
        (position, result) -> {
          folder.save(position, result);
          skips.remember(result);
          progress.ended(result);
          pending.remove(position);
        };
    try (CellRunner runner =
        new CellRunner(folder, settings, plan.inputs(), folder.info().machine())) {
      while (!pending.isEmpty()) {
        int position = pending.firstKey();
        Cell cell = plan.cells().get(position);
        Optional<CellResult> skipped = skips.of(cell);
        if (skipped.isPresent()) {
          sink.accept(position, skipped.get());
        } else if (Duration.ofNanos(System.nanoTime() - start).compareTo(budget) > 0) {
          // Keep an earlier attempt's result, which says more than "skipped".
          String reason = "skipped since the budget was spent; add --resume to go on";
          sink.accept(
              position,
              folder.result(position).orElse(CellResult.skipped(cell, Status.TIMEOUT, reason)));
        } else {
          SortedMap<Integer, Cell> sharing = new TreeMap<>();
          pending.forEach(
              (other, key) -> {
                if (key.equals(pending.get(position))
                    && skips.of(plan.cells().get(other)).isEmpty()) {
                  sharing.put(other, plan.cells().get(other));
                }
              });
          progress.starting(cell, sharing.size());
          runner.measure(sharing, sink);
        }
      }
    }
  }

  /**
   * Orders positions so that a budget reaches each algorithm's smallest size, then each one's
   * second smallest, and so on.
   */
  static Comparator<Integer> smallFirst(List<Cell> cells) {
    Map<String, NavigableSet<Long>> sizes = new HashMap<>();
    cells.forEach(
        cell ->
            sizes
                .computeIfAbsent(cell.method().algorithm(), name -> new TreeSet<>())
                .add(size(cell)));
    int[] ranks =
        cells.stream()
            .mapToInt(
                cell ->
                    Objects.requireNonNull(sizes.get(cell.method().algorithm()))
                        .headSet(size(cell))
                        .size())
            .toArray();
    return Comparator.<Integer>comparingInt(position -> ranks[position])
        .thenComparingLong(position -> size(cells.get(position)))
        .thenComparing(Comparator.naturalOrder());
  }

  private static long size(Cell cell) {
    return (long) cell.problem().n() + cell.problem().queries();
  }

  /** A right or wrong answer is final. Any other status may change with more time or memory. */
  private static boolean isFinal(CellResult result) {
    return result.status() == Status.OK || result.status() == Status.WRONG;
  }
}
