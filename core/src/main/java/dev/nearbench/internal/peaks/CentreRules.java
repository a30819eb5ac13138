package dev.nearbench.internal.peaks;

import dev.nearbench.Centres;

/** The parts of choosing {@link Centres} that are not a pass over the points. */
public final class CentreRules {

  private CentreRules() {}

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
