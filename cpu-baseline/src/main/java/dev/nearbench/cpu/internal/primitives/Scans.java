package dev.nearbench.cpu.internal.primitives;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.internal.Workers;

/** Sums over counts, in blocks: each block is summed, and then scanned from the sum before it. */
public final class Scans {
  private static final int BLOCK = 1 << 16;

  private Scans() {}

  public static long reduce(Workers workers, int[] counts) {
    long[] before = sumsBeforeBlocks(workers, counts);
    return before[before.length - 1];
  }

  /** Returns the sum of the counts before each one. */
  public static int[] scan(Workers workers, int[] counts) {
    long[] before = workers.threads() == 1 ? new long[1] : sumsBeforeBlocks(workers, counts);
    int[] sums = new int[counts.length];
    // One thread needs no sums in advance: it takes the whole array as one block.
    int block = workers.threads() == 1 ? Integer.MAX_VALUE : BLOCK;
    workers.forBlocks(
        counts.length,
        block,
        (first, end) -> {
          int sum = (int) before[first / block];
          for (int row = first; row < end; row++) {
            sums[row] = sum;
            sum += counts[row];
          }
        });
    return sums;
  }

  /** Returns the rows whose flag is 1 rather than 0. */
  public static int[] compact(Workers workers, int[] flags) {
    long[] before = sumsBeforeBlocks(workers, flags);
    int[] rows = new int[(int) before[before.length - 1]];
    workers.forBlocks(
        flags.length,
        BLOCK,
        (first, end) -> {
          int full = (int) before[first / BLOCK + 1];
          for (int at = (int) before[first / BLOCK], row = first; at < full; row++) {
            rows[at] = row;
            at += flags[row];
          }
        });
    return rows;
  }

  /** Returns the sum of the counts before each block, and then the total. */
  private static long[] sumsBeforeBlocks(Workers workers, int[] counts) {
    long[] before = new long[ceilDiv(counts.length, BLOCK) + 1];
    workers.forBlocks(
        counts.length,
        BLOCK,
        (first, end) -> {
          long sum = 0;
          for (int row = first; row < end; row++) {
            sum += counts[row];
          }
          before[first / BLOCK + 1] = sum;
        });
    for (int block = 1; block < before.length; block++) {
      before[block] += before[block - 1];
    }
    return before;
  }
}
