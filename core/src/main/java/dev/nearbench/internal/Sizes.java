package dev.nearbench.internal;

/** Integer arithmetic for cutting work into pieces. */
public final class Sizes {
  private Sizes() {}

  public static int ceilDiv(long value, long divisor) {
    return Math.toIntExact((value + divisor - 1) / divisor);
  }

  public static int roundUp(long value, int multiple) {
    return Math.multiplyExact(ceilDiv(value, multiple), multiple);
  }

  /** Returns the value within the range; the lower end wins if the range is empty. */
  public static int clamp(long value, int least, int most) {
    return (int) Math.max(least, Math.min(value, most));
  }
}
