package dev.nearbench.cpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.primitives.MergePath;
import dev.nearbench.internal.Workers;

/** A stable merge sort: tiles sorted within the cache, then merged in pieces by Merge Path. */
public final class MergeSort {
  private static final int MAX_INSERTION = 16;
  private static final int TILE = 1 << 14;

  private MergeSort() {}

  public static void sort(Workers workers, Entries entries) {
    int size = entries.size();
    Entries[] buffers = {entries, entries.resized(size)};
    // Passes alternate between the buffers. Start so that the last writes to the caller's.
    int passes =
        Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, ceilDiv(size, MAX_INSERTION) - 1));
    workers.forBlocks(
        size,
        TILE,
        (first, end) -> {
          for (long start = first; start < end; start += MAX_INSERTION) {
            InsertionSort.sort(
                entries,
                (int) start,
                (int) Math.min(end, start + MAX_INSERTION),
                buffers[passes % 2]);
          }
          for (int pass = 0; pass < passes && MAX_INSERTION << pass < TILE; pass++) {
            mergeRuns(
                buffers[(passes - pass) % 2],
                MAX_INSERTION << pass,
                first,
                end,
                buffers[(passes - pass - 1) % 2]);
          }
        });
    for (int pass = Integer.numberOfTrailingZeros(TILE / MAX_INSERTION); pass < passes; pass++) {
      int run = MAX_INSERTION << pass;
      int left = passes - pass;
      workers.forBlocks(
          size,
          2 * TILE,
          (first, end) -> mergeRuns(buffers[left % 2], run, first, end, buffers[(left - 1) % 2]));
    }
  }

  /** Writes a range of the output of the pass that merges pairs of runs of length {@code run}. */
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
