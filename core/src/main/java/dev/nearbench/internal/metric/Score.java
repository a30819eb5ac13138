package dev.nearbench.internal.metric;

import dev.nearbench.Metric;

/**
 * What an engine sums over the coordinates of a pair of prepared points, in ascending order of
 * axis. The lowest score is the nearest. {@code knn/score.h} has the same formulas for kernels.
 */
public enum Score {
  /** The squared Euclidean distance. */
  L2,
  L1,
  LINF,
  /** The Minkowski distance, for the metric's exponent. */
  LP,
  /** Zero minus the inner product: the only score that can be negative. It is never -0. */
  INNER_PRODUCT;

  public static Score of(Metric metric) {
    return MetricDefinition.of(metric).score();
  }

  /**
   * Returns whether the score depends only on the gaps between coordinates, and grows with each of
   * them. Trees, Morton orders, pivots and radius search all rely on that.
   */
  public boolean isDistance() {
    return switch (this) {
      case L2, L1, LINF, LP -> true;
      case INNER_PRODUCT -> false;
    };
  }

  /** Returns the macro that selects this score in a kernel. */
  public String define() {
    return "SCORE_" + name();
  }

  /** Returns roughly the float32 operations that scoring one pair of points takes. */
  public double operations(int dim) {
    int perCoordinate =
        switch (this) {
          case INNER_PRODUCT -> 1;
          case L2, L1, LINF -> 2;
          case LP -> 32;
        };
    return perCoordinate * (dim + 4.0);
  }
}
