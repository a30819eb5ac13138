package dev.nearbench.internal.peaks;

import dev.nearbench.Centres;
import java.util.function.IntFunction;

/** The parts of choosing {@link Centres} that are not a pass over the points. */
public final class CentreRules {
  /**
   * The ratio assigned to a fall of rho * delta to 0. Every duplicate of a denser point has the
   * product 0, so an infinite ratio would hide the real gap.
   */
  private static final double FALL_TO_ZERO = 2;

  private CentreRules() {}

  /**
   * Returns the number of centres for {@link Centres.Count} or {@link Centres.Automatic}.
   *
   * @param topProducts gives as many of the largest rho * delta as it is asked for, descending
   */
  public static int count(Centres rule, int n, IntFunction<float[]> topProducts) {
    if (rule instanceof Centres.Count count) {
      return count.clusters();
    }
    float[] products = topProducts.apply(Math.min(n, (int) Math.ceil(Math.sqrt(n)) + 1));
    int centres = 1;
    double steepest = 1;

    for (int i = 1; i < products.length && products[i - 1] > 0; i++) {
      double fall = products[i] > 0 ? (double) products[i - 1] / products[i] : FALL_TO_ZERO;
      if (fall > steepest) {
        steepest = fall;
        centres = i;
      }
    }
    return centres;
  }

  /** Refuses thresholds that no point passed. */
  public static void checkFound(Centres rule, int centres) {
    if (centres == 0 && rule instanceof Centres.Above above) {
      throw new IllegalArgumentException(
          "no point has rho above "
              + above.minRho()
              + " and delta above "
              + above.minDelta()
              + "; lower them, or give a number of clusters");
    }
  }
}
