package dev.nearbench;

/** A rule that picks the centres of clusters from the decision graph of rho and delta. */
public sealed interface Centres {
  /**
   * Picks the peaks that a valley of density parts from every denser peak, and any long run of
   * similar rho * delta that ends in a sharp fall. It ignores outliers, finds at most 16,384
   * centres, and takes a few more passes over close pairs than the other rules.
   */
  static Centres automatic() {
    return new Automatic();
  }

  /** Picks the points with the largest rho * delta, the denser first among equals. */
  static Centres count(int clusters) {
    return new Count(clusters);
  }

  /** Picks the points whose rho and delta are both strictly above some values. */
  static Centres above(float minRho, float minDelta) {
    return new Above(minRho, minDelta);
  }

  /** See {@link Centres#automatic}. */
  record Automatic() implements Centres {}

  /** See {@link Centres#count}. */
  record Count(int clusters) implements Centres {
    /** Refuses a count below 1. */
    public Count {
      if (clusters < 1) {
        throw new IllegalArgumentException("clusters is " + clusters + "; use 1 to n");
      }
    }
  }

  /** See {@link Centres#above}. */
  record Above(float minRho, float minDelta) implements Centres {
    /** Refuses NaN. */
    public Above {
      if (Float.isNaN(minRho) || Float.isNaN(minDelta)) {
        throw new IllegalArgumentException("the least rho and delta must be numbers, not NaN");
      }
    }
  }
}
