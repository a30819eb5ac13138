package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import java.io.Serializable;

/** A serializable {@link Metric}, with the lower bound on scores that rules blocks out. */
public record BlockMetric(Metric.Kind kind, float p) implements Serializable {
  public static final BlockMetric EUCLIDEAN = of(Metric.L2);

  public static BlockMetric of(Metric metric) {
    if (!Score.of(metric).isDistance()) {
      throw new IllegalArgumentException(
          "Spark's kNN join rules blocks out by distance, so it does not serve the metric "
              + metric);
    }
    return new BlockMetric(metric.kind(), metric.p());
  }

  public Metric original() {
    return kind == Metric.Kind.COSINE ? Metric.COSINE : scoring();
  }

  /** Returns the metric that gives the same scores in blocks, where cosine has unit vectors. */
  public Metric scoring() {
    return Metric.lp(p);
  }

  /**
   * Returns a lower bound on the score between a row and any point in a box. Rounding is monotonic,
   * so applying an exact metric's own float arithmetic to the per-axis gaps gives a safe bound.
   */
  float lowerBound(Rows rows, int row, Box box) {
    float score = 0;
    double powers = 0;
    for (int axis = 0; axis < rows.dim(); axis++) {
      float gap = box.gap(axis, rows.at(row, axis));
      if (gap > 0) {
        switch (kind) {
          case L2, COSINE -> score = Math.fma(gap, gap, score);
          case L1 -> score += gap;
          case LINF -> score = Math.max(score, gap);
          case LP -> powers += Math.pow(gap, p);
          case INNER_PRODUCT, HAVERSINE, PERIODIC ->
              throw new IllegalStateException("gaps do not bound " + kind);
        }
      }
    }
    return kind == Metric.Kind.LP ? lpLowerBound(powers, rows.dim()) : score;
  }

  private float lpLowerBound(double powers, int dim) {
    // A sum that underflows or overflows float64 gives no bound.
    return powers < Double.MIN_NORMAL || powers > Double.MAX_VALUE
        ? 0
        : (float) (Math.pow(powers, 1.0 / p) * (1 - 2 * scoring().tolerance(dim)));
  }
}
