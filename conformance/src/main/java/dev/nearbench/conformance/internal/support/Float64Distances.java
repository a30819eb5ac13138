package dev.nearbench.conformance.internal.support;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;

/**
 * The metrics by their textbook formulas in float64, with none of the library's preparation: the
 * haversine formula, the nearest image, and one minus the cosine.
 */
public final class Float64Distances {
  private static final double EARTH_RADIUS = 6_371_008.8;

  private final double[] data;
  private final double[] queries;
  private final int dim;
  private final Metric metric;
  private final double[] periods;

  public Float64Distances(Points data, Points queries, Metric metric) {
    this.data = data.toDoubleArray();
    this.queries = queries.toDoubleArray();
    this.metric = metric;
    dim = data.dim();
    periods = metric.periods();
  }

  /**
   * Returns what neighbours are ordered by: the distance, its square in L2, or the negated product.
   */
  public double score(int query, int id) {
    return switch (metric.kind()) {
      case L2 -> sum(query, id, (a, b) -> (a - b) * (a - b));
      case L1 -> sum(query, id, (a, b) -> Math.abs(a - b));
      case LINF -> largestGap(query, id);
      case LP -> minkowski(query, id);
      case INNER_PRODUCT -> 0 - sum(query, id, (a, b) -> a * b);
      case COSINE ->
          1
              - sum(query, id, (a, b) -> a * b)
                  / Math.sqrt(sum(query, id, (a, b) -> a * a))
                  / Math.sqrt(sum(query, id, (a, b) -> b * b));
      case HAVERSINE -> haversine(query, id);
      case PERIODIC -> nearestImage(query, id);
    };
  }

  public double distance(int query, int id) {
    double score = score(query, id);
    return switch (metric.kind()) {
      case L2 -> Math.sqrt(score);
      case INNER_PRODUCT -> 0 - score;
      case L1, LINF, LP, COSINE, HAVERSINE, PERIODIC -> score;
    };
  }

  /**
   * Returns how far the library's distance may be from this one: 0 where the formulas are the same.
   */
  public double tolerance(double distance) {
    return switch (metric.kind()) {
      case L2, L1, LINF, INNER_PRODUCT -> 0;
      case LP -> 1e-13 * distance;
      case COSINE -> 1e-14;
      // Both formulas lose half their digits at the antipode.
      case HAVERSINE -> distance > 2e7 ? 0.5 : 1e-8 + 1e-12 * distance;
      case PERIODIC -> 1e-14 * (distance + DoubleStream.of(periods).filter(Double::isFinite).sum());
    };
  }

  private double sum(int query, int id, DoubleBinaryOperator term) {
    double sum = 0;
    for (int j = 0; j < dim; j++) {
      sum += term.applyAsDouble(queries[query * dim + j], data[id * dim + j]);
    }
    return sum;
  }

  private double largestGap(int query, int id) {
    double largest = 0;
    for (int j = 0; j < dim; j++) {
      largest = Math.max(largest, Math.abs(queries[query * dim + j] - data[id * dim + j]));
    }
    return largest;
  }

  private double minkowski(int query, int id) {
    double unit = largestGap(query, id);
    return unit == 0
        ? 0
        : unit
            * Math.pow(
                sum(query, id, (a, b) -> Math.pow(Math.abs(a - b) / unit, metric.p())),
                1.0 / metric.p());
  }

  private double haversine(int query, int id) {
    double north = Math.sin(Math.toRadians(queries[2 * query] - data[2 * id]) / 2);
    double east = Math.sin(Math.toRadians(queries[2 * query + 1] - data[2 * id + 1]) / 2);
    double cosines =
        Math.cos(Math.toRadians(queries[2 * query])) * Math.cos(Math.toRadians(data[2 * id]));
    return 2
        * EARTH_RADIUS
        * Math.asin(Math.min(1, Math.sqrt(north * north + cosines * east * east)));
  }

  private double nearestImage(int query, int id) {
    double sum = 0;
    for (int j = 0; j < dim; j++) {
      double gap = queries[query * dim + j] - data[id * dim + j];
      double period = periods[j % periods.length];
      gap -= Double.isFinite(period) ? period * Math.rint(gap / period) : 0;
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }
}
