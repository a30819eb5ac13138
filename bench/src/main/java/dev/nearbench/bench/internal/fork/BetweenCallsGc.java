package dev.nearbench.bench.internal.fork;

/**
 * Collects garbage between calls, so that the next call reuses the memory. Otherwise G1 grows into
 * untouched memory at unpredictable moments, and the call that first touches it takes several times
 * as long.
 */
final class BetweenCallsGc {
  /** A collection takes 10 ms or more, which short calls should seldom wait for. */
  private static final long MAX_BYTES = 256L << 20;

  private long liveBytes;

  void collectIfPiledUp() {
    if (usedBytes() - liveBytes > MAX_BYTES) {
      System.gc();
      liveBytes = usedBytes();
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
