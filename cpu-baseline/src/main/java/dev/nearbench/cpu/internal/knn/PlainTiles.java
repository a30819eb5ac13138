package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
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
    Metric.Kind kind = metric.kind();
    int dim = points.dim;
    for (int row = 0; row < ROWS; row++) {
      int first = at + row * pitch;
      Arrays.fill(out, first, first + WIDTH, 0);
      for (int axis = 0; axis < dim; axis++) {
        float coordinate = queries.values[query * dim + axis * ROWS + row];
        for (int lane = 0; lane < WIDTH; lane++) {
          float gap = Math.abs(coordinate - points.values[point * dim + axis * WIDTH + lane]);
          float score = out[first + lane];
          out[first + lane] =
              kind == Metric.Kind.L1
                  ? score + gap
                  : kind == Metric.Kind.LINF || kind == Metric.Kind.LP
                      ? Math.max(score, gap)
                      : Math.fma(gap, gap, score);
        }
      }
      for (int lane = 0; kind == Metric.Kind.LP && lane < WIDTH; lane++) {
        out[first + lane] =
            minkowski(metric.p(), queries, query + row, points, point + lane, out[first + lane]);
      }
    }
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
