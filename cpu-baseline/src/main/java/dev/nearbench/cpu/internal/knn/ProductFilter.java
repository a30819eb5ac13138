package dev.nearbench.cpu.internal.knn;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ProductBound;
import java.util.Arrays;

/**
 * The data side of the product filter, which rules pairs out by {@code |q - x|^2 = |q|^2 + |x|^2 -
 * 2 q.x}. A pair may hold a neighbour only if {@code bias(x) - q.x < threshold(q)}, where the bias
 * is about {@code |x|^2 / 2}. Both terms allow for rounding, as docs/brute-force.md derives.
 *
 * <p>Points and queries are centred on a sampled median, which keeps their lengths, and so the
 * error, small. Unlike half precision, float32 needs no scaling.
 */
final class ProductFilter {
  private static final int SAMPLES = 63;

  final Panels points;
  final float[] biases;
  private final float[] centre;
  private final double slack;

  ProductFilter(Workers workers, Panels data) {
    slack = ProductBound.slack(data.dim);
    centre = new float[data.dim];
    float[] sample = new float[SAMPLES];
    for (int axis = 0; axis < data.dim; axis++) {
      for (int i = 0; i < SAMPLES; i++) {
        sample[i] = data.get((int) ((long) i * data.count / SAMPLES), axis);
      }
      Arrays.sort(sample);
      centre[axis] = sample[SAMPLES / 2];
    }
    points = new Panels(data.count, data.dim, data.width);
    biases = new float[data.panelCount() * data.width];
    workers.forRanges(
        data.panelCount(),
        (long) data.width * data.dim,
        (first, end) -> {
          shift(data, 1, first, end, points, biases);
          for (int point = first * data.width; point < end * data.width; point++) {
            // A centring error of 2^-23 |x| costs 260 * 2^-46 |x|^2 in the bound.
            biases[point] = (float) ((0.5 - slack - 0x1p-37) * biases[point]);
          }
        });
  }

  /** Returns the queries centred and negated, and puts their squared lengths in the array. */
  Panels queries(Panels plain, float[] squaredLengths) {
    Panels negated = new Panels(plain.count, plain.dim, plain.width);
    shift(plain, -1, 0, plain.panelCount(), negated, squaredLengths);
    return negated;
  }

  /** Returns the threshold that keeps every point whose squared distance is at most the limit. */
  float threshold(float limit, float squaredLength) {
    double underflow = centre.length * 0x1p-126;
    double reach = Math.sqrt(limit * (1 + slack) + underflow) + 0x1p-23 * Math.sqrt(squaredLength);
    return Math.nextUp((float) (0.501 * reach * reach - (0.5 - slack) * squaredLength + underflow));
  }

  private void shift(
      Panels from, float sign, int firstPanel, int endPanel, Panels to, float[] squaredLengths) {
    int width = from.width;
    for (int panel = firstPanel; panel < endPanel; panel++) {
      for (int axis = 0; axis < from.dim; axis++) {
        int at = (panel * from.dim + axis) * width;
        for (int lane = 0; lane < width; lane++) {
          float value = sign * (from.values[at + lane] - centre[axis]);
          to.values[at + lane] = value;
          squaredLengths[panel * width + lane] += value * value;
        }
      }
    }
  }
}
