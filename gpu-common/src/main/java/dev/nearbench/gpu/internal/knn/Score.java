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
}
