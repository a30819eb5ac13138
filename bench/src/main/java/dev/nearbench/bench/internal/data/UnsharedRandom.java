package dev.nearbench.bench.internal.data;

import java.util.Random;

/**
 * The sequence that {@link Random} specifies, for one thread. Without its atomic seed and its lock,
 * drawing is several times as fast.
 */
final class UnsharedRandom extends Random {
  private static final long serialVersionUID = 1;

  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final int STATE_BITS = 48;

  private long state;
  private double spareGaussian = Double.NaN;

  UnsharedRandom(long seed) {
    super(seed);
    state = seed ^ MULTIPLIER;
  }

  @Override
  protected int next(int bits) {
    state = (state * MULTIPLIER + 0xB) & ((1L << STATE_BITS) - 1);
    return (int) (state >>> (STATE_BITS - bits));
  }

  /** Marsaglia's polar method, which gives two values from each point in the unit disc. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public double nextGaussian() {
    double spare = spareGaussian;
    if (!Double.isNaN(spare)) {
      spareGaussian = Double.NaN;
      return spare;
    }
    while (true) {
      double x = 2 * nextDouble() - 1;
      double y = 2 * nextDouble() - 1;
      double squared = x * x + y * y;
      if (squared > 0 && squared < 1) {
        double factor = StrictMath.sqrt(-2 * StrictMath.log(squared) / squared);
        spareGaussian = y * factor;
        return x * factor;
      }
    }
  }
}
