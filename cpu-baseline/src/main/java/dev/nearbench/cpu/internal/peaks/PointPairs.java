package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.internal.Workers;

/** The pairs of points that have coordinates, scored by squared L2 distance. */
abstract class PointPairs extends Pairs {
  protected final float[] points;
  protected final int dim;

  PointPairs(Workers workers, float[] points, int dim) {
    super(workers);
    this.points = points;
    this.dim = dim;
  }

  @Override
  public int size() {
    return points.length / dim;
  }

  @Override
  public Metric metric() {
    return Metric.L2;
  }

  @Override
  public float[] scores(int[] pairs) {
    float[] scores = new float[pairs.length / 2];
    for (int i = 0; i < scores.length; i++) {
      for (int axis = 0; axis < dim; axis++) {
        float gap = points[pairs[2 * i] * dim + axis] - points[pairs[2 * i + 1] * dim + axis];
        scores[i] = Math.fma(gap, gap, scores[i]);
      }
    }
    return scores;
  }
}
