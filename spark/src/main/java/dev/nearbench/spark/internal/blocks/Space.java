package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import java.io.Serializable;

/** A metric, in a form that travels. */
public record Space(Metric.Kind kind, float p) implements Serializable {
  public static final Space EUCLIDEAN = of(Metric.L2);

  public static Space of(Metric metric) {
    if (!Score.of(metric).isDistance()) {
      throw new IllegalArgumentException(
          "Spark's kNN join rules blocks out by distance, so it does not serve the metric "
              + metric);
    }
    return new Space(metric.kind(), metric.p());
  }

  public Metric metric() {
    return kind == Metric.Kind.COSINE ? Metric.COSINE : scoring();
  }

  /** Returns the metric that gives the same scores in blocks, where cosine has unit vectors. */
  public Metric scoring() {
    return Metric.lp(p);
  }

  /**
   * Returns a score that no point of a box lies below. Rounding is monotonic, so the exact metrics'
   * own arithmetic on the gaps gives one.
   */
  float least(Rows rows, int row, Box box) {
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
          case INNER_PRODUCT -> throw new IllegalStateException("gaps do not bound " + kind);
        }
      }
    }
    return kind == Metric.Kind.LP ? leastRoot(powers, rows.dim()) : score;
  }

  private float leastRoot(double powers, int dim) {
    // Powers that leave float64's range say nothing.
    return powers < Double.MIN_NORMAL || powers > Double.MAX_VALUE
        ? 0
        : (float) (Math.pow(powers, 1.0 / p) * (1 - 2 * scoring().tolerance(dim)));
  }
}
