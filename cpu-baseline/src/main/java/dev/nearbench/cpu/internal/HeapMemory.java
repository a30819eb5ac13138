package dev.nearbench.cpu.internal;

import dev.nearbench.internal.shards.DeviceMemory;

/**
 * The Java heap as a device. What else it holds is unknown until it is collected, so each index may
 * take a fixed share.
 *
 * @param limit the user's limit in bytes
 */
record HeapMemory(long limit) implements DeviceMemory {
  private static final double SHARE = 0.7;

  /** Panels are padded, so they cannot fill the longest array. */
  private static final long MAX_VALUES = 1L << 30;

  @Override
  public long freeBytes() {
    return Math.min(limit, (long) (SHARE * (double) Runtime.getRuntime().maxMemory()));
  }

  @Override
  public long maxValues() {
    return MAX_VALUES;
  }

  /** Brute force keeps the points, and a centred copy for its filter. */
  @Override
  public long keptBytes(int dim) {
    return 2L * dim * Float.BYTES + 2 * Integer.BYTES;
  }

  /** It also reads the points into an array first, and a tree sorts them by way of some ids. */
  @Override
  public long peakBytes(int dim) {
    return keptBytes(dim) + (long) dim * Float.BYTES + 8 * Integer.BYTES;
  }
}
