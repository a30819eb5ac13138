package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;

/** What a kernel sums over the coordinates; {@code knn/score.h} has the formulas. */
public enum Score {
  L2,
  L1,
  LINF,
  LP,
  PRODUCT;

  public static Score of(Metric metric) {
    return switch (metric.kind()) {
      case L2, COSINE -> L2;
      case L1 -> L1;
      case LINF -> LINF;
      case LP -> LP;
    };
  }

  public String define() {
    return "SCORE_" + name();
  }

  /** Returns roughly the float32 operations that scoring one pair of points takes. */
  public double operations(int dim) {
    int perCoordinate =
        switch (this) {
          case PRODUCT -> 1;
          case L2, L1, LINF -> 2;
          case LP -> 32;
        };
    return perCoordinate * (dim + 4.0);
  }
}
