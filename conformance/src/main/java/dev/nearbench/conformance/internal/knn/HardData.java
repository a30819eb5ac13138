package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.index.Parameter;
import java.util.SplittableRandom;

/** Data on which approximate indexes tend to fail. */
public enum HardData {
  ONE_HUGE_CLUSTER,
  MANY_COPIES,
  FEW_DISTINCT_POINTS,
  QUERIES_UNLIKE_THE_DATA,
  VERY_UNEVEN_LENGTHS;

  public Metric metric() {
    return this == VERY_UNEVEN_LENGTHS ? Metric.INNER_PRODUCT : Metric.L2;
  }

  /** Returns a coordinate. Rows from n on are the queries. */
  public double at(int row, int n, SplittableRandom random) {
    double normal = random.nextGaussian();
    return switch (this) {
      case ONE_HUGE_CLUSTER -> row % 10 == 0 ? 100 * normal : 7 + 0.01 * normal;
      case MANY_COPIES -> row % 10 < 4 ? 0.25 : normal;
      case FEW_DISTINCT_POINTS -> row < n ? 1 + row % 7 : 4 + normal;
      case QUERIES_UNLIKE_THE_DATA -> row < n ? normal : 3 + 5 * normal;
      case VERY_UNEVEN_LENGTHS -> normal * Math.pow(10, row % 97 / 24.0 - 2);
    };
  }

  @Override
  public String toString() {
    return Parameter.word(this).replace('-', ' ');
  }
}
