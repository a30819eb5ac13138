package dev.nearbench.internal.range;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Optional;

/**
 * The kind of a range query: balls or windows. A window matches what is at L-infinity distance 0
 * from it, so both kinds keep the {@link ScoredId} keys below a limit.
 *
 * @param windows whether a query row is a box's two corners, rather than a ball's centre
 */
public record Regions(boolean windows, Metric metric, long limit) {
  public static final Regions WINDOWS = new Regions(true, Metric.LINF, ScoredId.above(0));

  /** Returns why radius search refuses a metric, if it does. */
  public static Optional<String> unsupportedReason(Metric metric) {
    return Score.of(metric).isDistance()
        ? Optional.empty()
        : Optional.of(
            "radius search does not serve the metric "
                + metric
                + ", which is no distance; use kNN");
  }

  public static void checkRadius(double radius) {
    if (!(radius >= 0)) {
      throw new IllegalArgumentException("radius is " + radius + "; use a distance of 0 or more");
    }
  }

  /** Returns the balls that hold the points whose reported distance is at most the radius. */
  public static Regions balls(Metric metric, float radius) {
    checkRadius(radius);
    // Several squares share a root, so the last score inside is found by bisecting the bits.
    int inside = 0;
    for (int outside = Float.floatToIntBits(Float.POSITIVE_INFINITY); outside - inside > 1; ) {
      int middle = (inside + outside) >>> 1;
      if (ScoredId.distance(ScoredId.of(Float.intBitsToFloat(middle), 0), metric) <= radius) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return new Regions(false, metric, ScoredId.above(Float.intBitsToFloat(inside)));
  }

  /** Returns the greatest score that is inside. */
  public float maxScore() {
    return ScoredId.score(limit);
  }

  /** Returns the least score that is outside. It may be subnormal, so kernels must not use it. */
  public float threshold() {
    return Math.nextUp(maxScore());
  }
}
