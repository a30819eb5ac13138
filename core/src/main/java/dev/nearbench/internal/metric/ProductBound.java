package dev.nearbench.internal.metric;

import dev.nearbench.Metric;

/** The premises of the bound under which a matrix product may filter; see docs/brute-force.md. */
public final class ProductBound {
  /** Beyond this the errors of a sum outgrow the margins in the bound's constants. */
  private static final int MAX_DIM = 16_384;

  private ProductBound() {}

  public static boolean covers(Metric metric, int dim) {
    return dim <= MAX_DIM
        && switch (Score.of(metric)) {
          case L2, INNER_PRODUCT -> true;
          case L1, LINF, LP -> false;
        };
  }

  /** Returns the error allowed to the filter's sums, relative to the operands' squared lengths. */
  public static float slack(int dim) {
    return (1.5f * dim + 32) * 0x1p-23f;
  }
}
