package dev.nearbench.spark.internal.peaks;

/** A block's number above a row of it, in 64 bits. It is never negative. */
final class Place {
  private Place() {}

  static long of(int block, int row) {
    return (long) block << 32 | row;
  }

  static int block(long place) {
    return (int) (place >>> 32);
  }

  static int row(long place) {
    return (int) place;
  }
}
