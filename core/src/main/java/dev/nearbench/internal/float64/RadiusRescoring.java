package dev.nearbench.internal.float64;

/**
 * A float64 radius search. An engine searches a ball that is wider by the queries' slack, and its
 * matches are scored again in float64.
 *
 * @param maxScore the greatest float64 score that is inside
 */
public record RadiusRescoring(RoundedRows data, double maxScore) {
  /** Returns the most that the engine's distance, before rounding, can be for a match. */
  public double reach() {
    return data.metric().reach(maxScore);
  }

  /** Returns the radius at which an engine finds every match of queries with at most this slack. */
  public float outerRadius(double slack) {
    return Math.nextUp((float) data.bound().outer(reach(), slack));
  }

  /**
   * Returns a radius within which an engine finds only matches; or NaN or a negative number if
   * there is none.
   */
  public float innerRadius(double slack) {
    return Math.nextDown((float) data.bound().inner(data.metric().sureReach(maxScore), slack));
  }

  /**
   * Returns the greatest {@link Rounding#norm} of a query that this rounding is precise enough for:
   * one whose ball is widened to less than e times its volume.
   */
  public double maxSharpNorm() {
    return data.bound().maxNormWithin(reach(), 1 + 1.0 / data.metric().engineDim());
  }
}
