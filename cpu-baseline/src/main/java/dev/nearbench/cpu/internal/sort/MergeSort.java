package dev.nearbench.cpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.primitives.MergePath;
import dev.nearbench.cpu.internal.runtime.Workers;

/** A stable merge sort: tiles sorted within the cache, then merged in pieces by Merge Path. */
public final class MergeSort {
  private static final int FEW = 16;
  private static final int TILE = 1 << 14;

  private MergeSort() {}

  public static void sort(Workers workers, Entries entries) {
    int size = entries.size();
    Entries[] sides = {entries, entries.resized(size)};
    // Start on the side from which the last pass ends in the caller's entries.
    int passes = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, ceilDiv(size, FEW) - 1));
    workers.forBlocks(
        size,
        TILE,
        (first, end) -> {
          for (long start = first; start < end; start += FEW) {
            InsertionSort.sort(
                entries, (int) start, (int) Math.min(end, start + FEW), sides[passes % 2]);
          }
          for (int pass = 0; pass < passes && FEW << pass < TILE; pass++) {
            mergeRuns(
                sides[(passes - pass) % 2],
                FEW << pass,
                first,
                end,
                sides[(passes - pass - 1) % 2]);
          }
        });
    for (int pass = Integer.numberOfTrailingZeros(TILE / FEW); pass < passes; pass++) {
      int run = FEW << pass;
      int left = passes - pass;
      workers.forBlocks(
          size,
          2 * TILE,
          (first, end) -> mergeRuns(sides[left % 2], run, first, end, sides[(left - 1) % 2]));
    }
  }

  /** Writes some rows of the pass that merges neighbouring runs of a length. */
  private static void mergeRuns(Entries from, int run, int first, int end, Entries to) {
    for (long start = first - first % (2L * run); start < end; start += 2L * run) {
      int left = (int) start;
      int middle = (int) Math.min(from.size(), start + run);
      int right = (int) Math.min(from.size(), start + 2L * run);
      int at = Math.max(first, left);
      new MergePath(
              new MergePath.Slice(from, left, middle), new MergePath.Slice(from, middle, right))
          .write(at - left, Math.min(end, right) - left, to, at);
    }
  }
}
