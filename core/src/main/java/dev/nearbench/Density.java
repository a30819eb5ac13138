package dev.nearbench;

import java.util.Optional;

/**
 * How density-peaks clustering measures a point's density, rho: a kernel and a cutoff distance, dc.
 * Unless it is given, dc is the distance that 2% of all pairs are within, found exactly. Among many
 * copies of a point, it is raised until it holds 1% of the pairs of distinct points. Immutable.
 */
public final class Density {
  /** The sum of {@code exp(-(d / dc)^2)} over the other points, to within 1e-5 (1 + rho). */
  public static final Density GAUSSIAN = new Density(Kernel.GAUSSIAN, 0, Metric.L2);

  /** The number of other points that are strictly nearer than dc. */
  public static final Density CUTOFF = new Density(Kernel.CUTOFF, 0, Metric.L2);

  /** What a point adds to the density of another. */
  public enum Kernel {
    /** See {@link Density#GAUSSIAN}. */
    GAUSSIAN,
    /** See {@link Density#CUTOFF}. */
    CUTOFF
  }

  private final Kernel kernel;
  private final float cutoff;
  private final Metric metric;

  private Density(Kernel kernel, float cutoff, Metric metric) {
    this.metric = metric;
    this.kernel = kernel;
    this.cutoff = cutoff;
  }

  /** Sets dc, which must be positive and finite. */
  public Density withCutoff(float dc) {
    if (!(dc > 0 && Float.isFinite(dc))) {
      throw new IllegalArgumentException("cutoff is " + dc + "; use a distance above 0");
    }
    return new Density(kernel, dc, metric);
  }

  /**
   * Sets the metric between points: L2, the default, or haversine, for which dc and delta are in
   * metres.
   */
  public Density withMetric(Metric between) {
    if (!between.equals(Metric.L2) && !between.equals(Metric.HAVERSINE)) {
      throw new IllegalArgumentException(
          "clustering does not serve the metric " + between + "; use l2 or haversine");
    }
    return new Density(kernel, cutoff, between);
  }

  /** Returns the metric between points. */
  public Metric metric() {
    return metric;
  }

  /** Returns the kernel. */
  public Kernel kernel() {
    return kernel;
  }

  /** Returns dc if it was given. */
  public Optional<Float> cutoff() {
    return cutoff > 0 ? Optional.of(cutoff) : Optional.empty();
  }
}
