package dev.nearbench.conformance.internal.float64;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;

/** Float64 data that float32 cannot tell apart, each with a metric to search it in. */
public enum Float64Shape {
  ONE_SITE(Metric.L2),
  STRAY_ROWS(Metric.L2),
  FAR_SITES(Metric.L2),
  FAR_SITES_IN_L1(Metric.L1),
  FAR_SITES_IN_LINF(Metric.LINF),
  FAR_SITES_IN_LP(Metric.lp(0.5)),
  NESTED_SCALES(Metric.L2),
  TINY(Metric.L2),
  HUGE(Metric.L2),
  DECIMAL_LATTICE(Metric.L2),
  COPIES_AND_NEAR_COPIES(Metric.L2),
  NARROW_CONES(Metric.COSINE),
  NEARLY_EQUAL_PRODUCTS(Metric.INNER_PRODUCT),
  WHOLE_EARTH(Metric.HAVERSINE),
  POLES_AND_DATE_LINE(Metric.HAVERSINE),
  PERIODIC_CUBE(Metric.periodic(7.5)),
  PERIODIC_CORNER(Metric.periodic(1e6, 3, Double.POSITIVE_INFINITY));

  @SuppressWarnings("ImmutableEnumChecker") // Metric is immutable.
  private final Metric metric;

  Float64Shape(Metric metric) {
    this.metric = metric;
  }

  public Metric metric() {
    return metric;
  }

  /**
   * These two also take the host's path, on a device that flushes subnormals and has no float64.
   */
  Tag[] tags() {
    return this == TINY || this == COPIES_AND_NEAR_COPIES
        ? new Tag[] {Tag.ZERO_DISTANCE}
        : new Tag[0];
  }

  /** Draws points in 3 dimensions, or in 2 on the Earth. */
  public Points draw(int n, SplittableRandom random) {
    return draw(n, metric.equals(Metric.HAVERSINE) ? 2 : 3, random);
  }

  public Points draw(int n, int dim, SplittableRandom random) {
    double[] values = new double[n * dim];
    Arrays.setAll(values, i -> at(i / dim, i % dim, random.nextDouble()));
    return Points.of(values, dim);
  }

  private double at(int row, int axis, double uniform) {
    return switch (this) {
      case ONE_SITE -> 5e5 * (1 + 9 * axis) + 30 * uniform;
      case STRAY_ROWS -> stray(row, 5e6 + uniform);
      case FAR_SITES, FAR_SITES_IN_L1, FAR_SITES_IN_LINF, FAR_SITES_IN_LP ->
          3e6 * (row % 3) * (axis + 1) + uniform;
      case NESTED_SCALES -> (1 + uniform) * Math.pow(10, 40 * (row % 7 - 3));
      case TINY -> 1e-140 * uniform;
      case HUGE -> 1e150 * uniform;
      case DECIMAL_LATTICE -> 1000 + 0.1 * Math.floor(9 * uniform);
      case COPIES_AND_NEAR_COPIES -> row % 4 + 0.1 + (row % 5 == 4 ? 1e-13 * uniform : 0);
      case NARROW_CONES -> (1 + row % 5) * (1 + axis * (row % 2) + 1e-4 * uniform);
      case NEARLY_EQUAL_PRODUCTS -> (row % 2 - 0.4) * 1e60 * (1 + 1e-9 * uniform);
      case WHOLE_EARTH -> 180 * (axis + 1) * (uniform - 0.5);
      case POLES_AND_DATE_LINE -> polar(row, axis, uniform);
      case PERIODIC_CUBE -> 20 * uniform - 6;
      case PERIODIC_CORNER -> 0.2 * (uniform - 0.5);
    };
  }

  private static double stray(int row, double ordinary) {
    return row % 500 == 0 ? 0 : row % 500 == 1 ? -1e40 : ordinary;
  }

  /** Half the points are within metres of the north pole, and half beside the date line. */
  private static double polar(int row, int axis, double uniform) {
    if (row % 2 == 0) {
      return axis == 0 ? 90 - 1e-4 * uniform : 360 * uniform;
    }
    return axis == 0 ? -17 + 1e-4 * uniform : Math.copySign(180 - 1e-4 * uniform, row % 4 - 2);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
