package dev.nearbench.internal.refine;

import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.peaks.PairPass;
import java.io.Serializable;

/**
 * The units of the {@link PairPass}es over float64 points. A pass holds squared distances as
 * float32, so they are scaled to put dc near 1. On the Earth they are chords.
 *
 * @param onEarth whether the metric is haversine; otherwise it is L2
 * @param scale what a distance between prepared rows is multiplied by
 */
public record PassUnits(boolean onEarth, double scale) implements Serializable {
  /** Below this dc, in metres, arcs and chords give Gaussian terms within 5e-6 of each other. */
  private static final double MAX_FLAT_CUTOFF = 0.01 * Float64Metric.EARTH_RADIUS;

  /**
   * Beyond these, dc and the deltas around it would not fit the float32 that they are reported in.
   */
  private static final double MIN_CUTOFF = 1e-30;

  private static final double MAX_CUTOFF = 1e30;

  /** Returns the units for a dc of about this size. */
  public static PassUnits of(Metric metric, double roughCutoff) {
    boolean onEarth = metric.equals(Metric.HAVERSINE);
    double unit = onEarth ? Math.min(1, roughCutoff / Float64Metric.EARTH_RADIUS) : roughCutoff;
    return new PassUnits(onEarth, Math.scalb(1.0, -Math.getExponent(unit)));
  }

  public Metric metric() {
    return onEarth ? Metric.HAVERSINE : Metric.L2;
  }

  /** Returns a {@link Float64Metric#score} as a pass sees it. */
  public float score(double precise) {
    return (float) Math.min(Float.MAX_VALUE, precise * scale * scale);
  }

  /** Returns the user's distance for one in these units. */
  private double toDistance(float scaled) {
    return onEarth
        ? 2 * Float64Metric.EARTH_RADIUS * Math.asin(Math.min(1, scaled / scale / 2))
        : scaled / scale;
  }

  /** Returns the user's dc for one that the 2% rule found, or refuses it if it is out of range. */
  public float toCutoff(float scaled) {
    double cutoff = toDistance(scaled);
    if (cutoff < MIN_CUTOFF || cutoff > MAX_CUTOFF) {
      throw new IllegalArgumentException(
          "dc is "
              + cutoff
              + ", but clustering reports distances in float32; scale the data so that dc is from "
              + MIN_CUTOFF
              + " to "
              + MAX_CUTOFF);
    }
    return (float) cutoff;
  }

  public PairPass density(Density.Kernel kernel, float dc, int size) {
    if (!onEarth || kernel == Density.Kernel.CUTOFF) {
      return PairPass.density(kernel, toScaled(dc), Metric.L2, size);
    }
    PairPass flat =
        PairPass.density(
            kernel, (float) (dc / Float64Metric.EARTH_RADIUS * scale), Metric.L2, size);
    return dc > MAX_FLAT_CUTOFF ? flat.onSphere((float) (2 * scale)) : flat;
  }

  /**
   * Returns a distance in these units. One beyond half the Earth's circumference passes every
   * chord.
   */
  public float toScaled(float distance) {
    double halfAngle = distance / Float64Metric.EARTH_RADIUS / 2;
    return (float)
        (scale * (!onEarth ? distance : 2 * (halfAngle <= Math.PI / 2 ? Math.sin(halfAngle) : 2)));
  }
}
