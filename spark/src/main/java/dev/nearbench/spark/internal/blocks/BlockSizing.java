package dev.nearbench.spark.internal.blocks;

/**
 * How many blocks to divide points into.
 *
 * @param blocks the minimum number of blocks, if there are enough points
 * @param bytes the approximate maximum size of a block
 */
public record BlockSizing(int blocks, long bytes) {
  /** Returns the number of blocks, each of which should have at least {@code minRows}. */
  int count(long size, long rowBytes, long minRows) {
    long toFit = (long) Math.ceil((double) size * rowBytes / bytes);
    return Math.toIntExact(
        Math.max(1, Math.max(Math.min(size, toFit), Math.min(blocks, size / minRows))));
  }
}
