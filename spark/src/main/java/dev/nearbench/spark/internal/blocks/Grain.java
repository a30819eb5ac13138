package dev.nearbench.spark.internal.blocks;

/**
 * How finely points are divided.
 *
 * @param blocks how many to make at least, if there are enough points
 * @param bytes about the most that one may take up
 */
public record Grain(int blocks, long bytes) {
  /** Returns the number of blocks, each of which should have at least {@code leastRows}. */
  int count(long size, long rowBytes, long leastRows) {
    long toFit = (long) Math.ceil((double) size * rowBytes / bytes);
    return Math.toIntExact(
        Math.max(1, Math.max(Math.min(size, toFit), Math.min(blocks, size / leastRows))));
  }
}
