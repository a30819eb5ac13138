package dev.nearbench.internal.float64;

/**
 * How far an engine's distance between rounded rows can be from the scaled true one.
 *
 * <p>Let q and p be a query and a point, moved and scaled, u = 2^-24, and f the least magnitude
 * that {@link Rounding} keeps. Rounding moves each coordinate by at most u times its size plus f,
 * and |p| is at most |q| plus the gap. So on each axis the rounded gap is at most {@code gap (1 +
 * u) + 2 u |q| + 2 f}; clamping only shortens it. The last two terms, over all axes, are the
 * query's <em>slack</em>. It does not depend on the point, so one bound serves for all the points
 * that a search did not return.
 *
 * @param scale what a true distance is multiplied by
 * @param relative the factor for the engine's own float32 arithmetic
 * @param perNorm the slack for each unit of the query's {@link Rounding#norm}
 * @param constant the slack of a query at the origin
 * @param maxNorm the norm above which a query may have been clamped, and nothing is known
 * @param exponent the power in which distances obey the triangle inequality: 1, or an Lp's p below
 *     1
 */
public record ErrorBound(
    double scale,
    double relative,
    double perNorm,
    double constant,
    double maxNorm,
    double exponent) {
  /** The unit roundoff of float32. */
  public static final double ROUNDOFF = 0x1p-24;

  /** Returns the bound for a metric that is a distance. */
  public static ErrorBound ofDistance(Float64Metric metric, Rounding rounding) {
    int dim = rounding.dim();
    double p = metric.engineMetric().p();
    double relative = 1 + accumulated(dim) + 2 * metric.engineMetric().tolerance(dim);
    // The most that a vector's Lp norm can be, for a Euclidean norm of 1.
    double toLp = relative * Math.pow(dim, Math.max(0, 1 / p - 0.5));
    return new ErrorBound(
        rounding.scale(),
        relative,
        2 * ROUNDOFF * toLp,
        2 * Rounding.MIN_MAGNITUDE * Math.sqrt(dim) * toLp,
        rounding.limit(),
        Math.min(1, p));
  }

  /**
   * Returns the bound for the inner product, whose error is in proportion to the lengths of both
   * vectors and not to the score.
   *
   * @param longest the greatest {@link Rounding#norm} in the data
   */
  public static ErrorBound ofProduct(Rounding rounding, double longest) {
    double flushed = 2 * Rounding.MIN_MAGNITUDE * Math.sqrt(rounding.dim());
    return new ErrorBound(
        rounding.scale() * rounding.scale(),
        1,
        accumulated(rounding.dim()) * longest + flushed,
        flushed * (longest + 1),
        rounding.limit(),
        1);
  }

  public double slack(double norm) {
    return norm <= maxNorm ? perNorm * norm + constant : Double.POSITIVE_INFINITY;
  }

  /**
   * Returns the most that the engine can compute for a pair whose true distance is at most {@code
   * reach}.
   */
  public double outer(double reach, double slack) {
    return combine(scale * relative * reach, 1, slack);
  }

  /**
   * Returns an engine's distance within which the true one is surely at most {@code reach}; or NaN
   * or a negative number if there is none.
   */
  public double inner(double reach, double slack) {
    boolean mayBeClamped = outer(reach, slack) + slack / ROUNDOFF > maxNorm;
    return mayBeClamped ? -1 : combine(scale * reach / relative, -1, slack) / relative;
  }

  /**
   * Returns the greatest norm whose slack widens {@link #outer} by at most a factor. It may be
   * negative.
   */
  public double maxNormWithin(double reach, double factor) {
    double slack = outer(reach, 0) * Math.pow(Math.pow(factor, exponent) - 1, 1 / exponent);
    return Math.min(maxNorm, (slack - constant) / perNorm);
  }

  /**
   * Returns the bound by which an approximate search is good enough: its slack is within a share of
   * the distance.
   */
  public ErrorBound tolerating(double share) {
    return new ErrorBound(scale, 1 - share, perNorm, constant, maxNorm, 1);
  }

  private double combine(double distance, int sign, double slack) {
    if (exponent == 1) {
      return distance + sign * slack;
    }
    double powers = Math.pow(distance, exponent) + sign * Math.pow(slack, exponent);
    return powers < 0 ? -1 : Math.pow(powers, 1 / exponent);
  }

  /**
   * Returns the relative error of a float32 sum over the axes, with room for the roundings around
   * it.
   */
  private static double accumulated(int dim) {
    return Math.expm1((dim + 8.0) * ROUNDOFF);
  }
}
