package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import java.util.Arrays;

/** Tiles in ordinary loops, for a JVM without the Vector API. */
final class PlainTiles extends Tiles {
  private static final int WIDTH = 16;

  @Override
  public String description() {
    return "plain loops (add --add-modules jdk.incubator.vector for SIMD)";
  }

  @Override
  int width() {
    return WIDTH;
  }

  @Override
  void score(
      Metric metric,
      Panels queries,
      int query,
      Panels points,
      int point,
      float[] out,
      int at,
      int pitch) {
    Score formula = Score.of(metric);
    int dim = points.dim;
    for (int row = 0; row < ROWS; row++) {
      int first = at + row * pitch;
      Arrays.fill(out, first, first + WIDTH, 0);
      for (int axis = 0; axis < dim; axis++) {
        float coordinate = queries.values[query * dim + axis * ROWS + row];
        for (int lane = 0; lane < WIDTH; lane++) {
          float other = points.values[point * dim + axis * WIDTH + lane];
          out[first + lane] = add(formula, out[first + lane], coordinate, other);
        }
      }
      for (int lane = 0; formula == Score.LP && lane < WIDTH; lane++) {
        out[first + lane] =
            minkowski(metric.p(), queries, query + row, points, point + lane, out[first + lane]);
      }
    }
  }

  /**
   * Adds one axis to a running score. For Lp that is the largest gap, which {@link #minkowski}
   * needs. Rounding is symmetric, so the sum of negated products is the negated sum; adding 0 turns
   * -0 into 0.
   */
  private static float add(Score formula, float score, float a, float b) {
    return switch (formula) {
      case L2 -> Math.fma(a - b, a - b, score);
      case L1 -> score + Math.abs(a - b);
      case LINF, LP -> Math.max(score, Math.abs(a - b));
      case INNER_PRODUCT -> Math.fma(-a, b, score) + 0f;
    };
  }

  /** Sums powers relative to the largest gap, so that none leaves the range. */
  private static float minkowski(
      float p, Panels queries, int query, Panels points, int point, double largest) {
    double sum = 0;
    for (int axis = 0; largest > 0 && axis < points.dim; axis++) {
      sum += Math.pow(Math.abs(queries.get(query, axis) - points.get(point, axis)) / largest, p);
    }
    return (float) (largest * Math.pow(sum, 1.0 / p));
  }

  @Override
  boolean anyPasses(
      Panels queries, int query, float[] thresholds, Panels points, int point, float[] biases) {
    // Without SIMD a product costs as much as the distance that it would save.
    return true;
  }
}
