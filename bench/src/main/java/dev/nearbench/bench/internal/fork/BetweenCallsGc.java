package dev.nearbench.bench.internal.fork;

/**
 * Collects what earlier calls left, so that the next reuses their memory. Left to itself, G1 lets
 * large results spread into fresh memory at moments that no warm-up can foresee, and a call that
 * meets it takes several times as long.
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
