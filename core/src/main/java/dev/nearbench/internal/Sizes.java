package dev.nearbench.internal;

import java.util.stream.IntStream;

/** Integer arithmetic for cutting work into pieces. */
public final class Sizes {
  private Sizes() {}

  public static int ceilDiv(long value, long divisor) {
    return Math.toIntExact((value + divisor - 1) / divisor);
  }

  public static int roundUp(long value, int multiple) {
    return Math.multiplyExact(ceilDiv(value, multiple), multiple);
  }

  /** Limits a value to a range. If {@code min} is above {@code max}, it returns {@code min}. */
  public static int clamp(long value, int min, int max) {
    return (int) Math.max(min, Math.min(value, max));
  }

  /**
   * Cuts a range into the fewest equal pieces of at most some length. Returns their starts, and
   * then {@code end}.
   */
  public static int[] evenBounds(int first, int end, int maxLength) {
    int count = ceilDiv(end - first, maxLength);
    return IntStream.rangeClosed(0, count)
        .map(number -> first + (int) ((long) (end - first) * number / Math.max(1, count)))
        .toArray();
  }
}
