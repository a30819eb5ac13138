package dev.nearbench.internal.metric;

import dev.nearbench.Metric;
import dev.nearbench.internal.BadRowException;
import java.util.function.IntUnaryOperator;

/** Which coordinates a metric accepts, and the messages with which every backend refuses others. */
public final class CoordinateChecks {
  private CoordinateChecks() {}

  /**
   * Returns the largest valid magnitude of a coordinate. Below it no squared distance, norm or
   * product passes half of float32's range.
   */
  public static float limit(Metric metric, int dim) {
    return switch (MetricDefinition.of(metric).preparation()) {
      case UNIT_LENGTH -> Float.MAX_VALUE;
      case NONE, EMBEDDING -> {
        double forSmallExponents = Float.MAX_VALUE / (4 * Math.pow(dim, 1.0 / metric.p()));
        yield (float) Math.min(Math.sqrt(Float.MAX_VALUE / (8.0 * dim)), forSmallExponents);
      }
    };
  }

  /**
   * Checks rows on the calling thread, as a backend would.
   *
   * @param argument what to call the points when a row is refused
   * @param rowNumber gives the caller's number for each row of the array
   */
  public static void check(
      float[] coordinates, int dim, Metric metric, String argument, IntUnaryOperator rowNumber) {
    float limit = limit(metric, dim);
    boolean needsLength =
        MetricDefinition.of(metric).preparation() == MetricDefinition.Preparation.UNIT_LENGTH;
    for (int row = 0; row < coordinates.length / dim; row++) {
      boolean zero = true;
      for (int axis = 0; axis < dim; axis++) {
        float value = coordinates[row * dim + axis];
        if (!(Math.abs(value) <= limit)) {
          throw badCoordinate(
              argument, (long) rowNumber.applyAsInt(row) * dim + axis, dim, value, limit);
        }
        zero &= value == 0;
      }
      if (zero && needsLength) {
        throw zeroVector(argument, rowNumber.applyAsInt(row));
      }
    }
  }

  /** Describes a coordinate, Float or Double, that is not within a limit. */
  public static IllegalArgumentException badCoordinate(
      String argument, long index, int dim, Number value, Number limit) {
    String place = "has " + value + " at coordinate " + index % dim;
    return new BadRowException(
        argument,
        index / dim,
        Double.isFinite(value.doubleValue())
            ? place + ", which could overflow a squared distance; scale it to within " + limit
            : place + "; coordinates must be finite");
  }

  public static IllegalArgumentException zeroVector(String argument, int row) {
    return new BadRowException(
        argument, row, "is a zero vector, which has no cosine distance; remove it");
  }
}
