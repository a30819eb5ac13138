package dev.nearbench.internal;

import dev.nearbench.Metric;
import dev.nearbench.Points;

/** The argument checks and their messages, so that every backend refuses the same input alike. */
public final class Checks {
  /** The longest array that every JVM allocates. */
  public static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  private Checks() {}

  public static void data(Points data) {
    if (data.size() == 0) {
      throw new IllegalArgumentException("data is empty; an index needs at least one point");
    }
  }

  /**
   * Returns the largest valid magnitude of a coordinate. Below it no squared distance, norm or
   * product of differences passes half of float32's range.
   */
  public static float coordinateLimit(Metric metric, int dim) {
    if (metric.kind() == Metric.Kind.COSINE) {
      return Float.MAX_VALUE;
    }
    double forSmallExponents = Float.MAX_VALUE / (4 * Math.pow(dim, 1.0 / metric.p()));
    return (float) Math.min(Math.sqrt(Float.MAX_VALUE / (8.0 * dim)), forSmallExponents);
  }

  /** Checks some rows on the calling thread, as a backend would. */
  public static void rows(
      float[] coordinates, int dim, int first, int end, Metric metric, String argument) {
    float limit = coordinateLimit(metric, dim);
    for (int row = first; row < end; row++) {
      boolean zero = metric.kind() == Metric.Kind.COSINE;
      for (int at = row * dim; at < (row + 1) * dim; at++) {
        if (!(Math.abs(coordinates[at]) <= limit)) {
          throw badCoordinate(argument, at, dim, coordinates[at], limit);
        }
        zero &= coordinates[at] == 0;
      }
      if (zero) {
        throw zeroVector(argument, row);
      }
    }
  }

  /** Describes a coordinate that is not within {@link #coordinateLimit}. */
  public static IllegalArgumentException badCoordinate(
      String argument, long index, int dim, float value, float limit) {
    String place =
        argument + " row " + index / dim + " has " + value + " at coordinate " + index % dim;
    return new IllegalArgumentException(
        Float.isFinite(value)
            ? place + ", which could overflow a squared distance; scale it to within " + limit
            : place + "; coordinates must be finite");
  }

  /** Returns the largest valid magnitude of a box's coordinate. Only a window may be unbounded. */
  public static float cornerLimit(boolean window) {
    return window ? Float.POSITIVE_INFINITY : Float.MAX_VALUE;
  }

  /** Describes a box whose sides on an axis are out of order, or not within the limit. */
  public static IllegalArgumentException badBox(
      boolean window, long row, int axis, float low, float high) {
    return new IllegalArgumentException(
        (window ? "windows" : "data")
            + " row "
            + row
            + " runs from "
            + low
            + " to "
            + high
            + " on axis "
            + axis
            + (low > high
                ? "; give the lowest corner first"
                : window ? "; sides must be numbers" : "; sides must be finite"));
  }

  public static IllegalArgumentException zeroVector(String argument, int row) {
    return new IllegalArgumentException(
        argument + " row " + row + " is a zero vector, which has no cosine distance; remove it");
  }
}
