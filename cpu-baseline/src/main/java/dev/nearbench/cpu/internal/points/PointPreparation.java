package dev.nearbench.cpu.internal.points;

import dev.nearbench.Metric;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.metric.UnitVectors;
import dev.nearbench.internal.rows.RowSource;
import java.util.concurrent.atomic.AtomicInteger;

/** Checks a caller's points, and applies the metric's preparation to them. */
public final class PointPreparation {
  private static final int NONE = Integer.MAX_VALUE;

  private PointPreparation() {}

  /**
   * Returns the coordinates themselves, for reading only, or for cosine their unit vectors.
   *
   * @param argument what to call the points when a row is refused
   */
  public static float[] of(Workers workers, RowSource points, Metric metric, String argument) {
    return of(workers, points, metric, argument, 0);
  }

  /** Does the same for rows that the caller numbers from {@code firstRow}. */
  public static float[] of(
      Workers workers, RowSource points, Metric metric, String argument, int firstRow) {
    float[] coordinates = points.array();
    int dim = points.dim();
    float limit = CoordinateChecks.limit(metric, dim);
    AtomicInteger bad = new AtomicInteger(NONE);
    workers.forRanges(
        coordinates.length,
        1,
        (first, end) ->
            bad.accumulateAndGet(firstOutOfRange(coordinates, first, end, limit), Math::min));
    if (bad.get() != NONE) {
      throw CoordinateChecks.badCoordinate(
          argument, (long) firstRow * dim + bad.get(), dim, coordinates[bad.get()], limit);
    }
    if (points.prepared()) {
      return coordinates;
    }
    return switch (MetricDefinition.of(metric).preparation()) {
      case NONE -> coordinates;
      case EMBEDDING -> throw MetricDefinition.notForEngines(metric);
      case UNIT_LENGTH -> unitVectors(workers, coordinates, dim, argument, firstRow);
    };
  }

  private static float[] unitVectors(
      Workers workers, float[] coordinates, int dim, String argument, int firstRow) {
    float[] unit = new float[coordinates.length];
    AtomicInteger zero = new AtomicInteger(NONE);
    workers.forRanges(
        coordinates.length / dim,
        dim,
        (first, end) ->
            zero.accumulateAndGet(normalise(coordinates, dim, first, end, unit), Math::min));
    if (zero.get() != NONE) {
      throw CoordinateChecks.zeroVector(argument, firstRow + zero.get());
    }
    return unit;
  }

  /** Returns the corners of boxes, for reading only. Those of windows may be infinite. */
  public static float[] boxes(Workers workers, RowSource corners, boolean windows) {
    float[] values = corners.array();
    int dim = corners.dim() / 2;
    float limit = Checks.cornerLimit(windows);
    AtomicInteger bad = new AtomicInteger(NONE);
    workers.forRanges(
        corners.count(),
        dim,
        (first, end) ->
            bad.accumulateAndGet(firstBadSide(values, dim, first, end, limit), Math::min));
    int at = bad.get();
    if (at != NONE) {
      throw Checks.badBox(windows, at / (2 * dim), at % (2 * dim), values[at], values[at + dim]);
    }
    return values;
  }

  private static int firstBadSide(float[] corners, int dim, int first, int end, float limit) {
    for (int row = first; row < end; row++) {
      for (int i = 2 * dim * row; i < 2 * dim * row + dim; i++) {
        if (!(-limit <= corners[i]
            && corners[i] <= corners[i + dim]
            && corners[i + dim] <= limit)) {
          return i;
        }
      }
    }
    return NONE;
  }

  private static int firstOutOfRange(float[] coordinates, int first, int end, float limit) {
    for (int i = first; i < end; i++) {
      if (!(Math.abs(coordinates[i]) <= limit)) {
        return i;
      }
    }
    return NONE;
  }

  /** Returns the first row that is zero, if any. */
  private static int normalise(float[] coordinates, int dim, int first, int end, float[] unit) {
    for (int row = first; row < end; row++) {
      if (!UnitVectors.normalise(coordinates, row * dim, dim, unit)) {
        return row;
      }
    }
    return NONE;
  }
}
