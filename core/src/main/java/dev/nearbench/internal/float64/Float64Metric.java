package dev.nearbench.internal.float64;

import dev.nearbench.Metric;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;

/**
 * A {@link Metric} in float64: how points are prepared, how a pair is scored, and how a score is
 * reported. Neighbours are ordered by score and then by id.
 *
 * <p>A prepared row starts with the {@link #engineDim} coordinates that engines search in {@link
 * #engineMetric}. A metric with an embedding keeps the point's own coordinates after those:
 *
 * <pre>
 * cosine     the unit vector
 * haversine  x, y, z on the unit sphere | latitude, longitude
 * periodic   a point on a circle for each axis that wraps | the point, wrapped into the box
 * </pre>
 *
 * A chord is never longer than its arc, so the engine's distance is a lower bound for both.
 */
public final class Float64Metric {
  /** The Earth's mean radius in metres. */
  public static final double EARTH_RADIUS = 6_371_008.8;

  /** Gaps below this have a square of 0. */
  private static final double MIN_SQUARABLE = 0x1p-537;

  /** Float32 holds every integer up to this, and so every sum of squares. */
  private static final double MAX_EXACT_FLOAT = 0x1p24;

  private final Metric metric;
  private final int dim;
  private final int engineDim;
  private final double[] periods;

  /** The most that rounding in the torus embedding adds to a distance. */
  private final double embeddingError;

  /** Throws {@link IllegalArgumentException} if the metric is not defined in this dimension. */
  public Float64Metric(Metric metric, int dim) {
    Checks.refuse(unsupportedReason(metric, dim));
    this.metric = metric;
    this.dim = dim;
    double[] given = metric.periods();
    periods =
        given.length == 1 ? DoubleStream.generate(() -> given[0]).limit(dim).toArray() : given;
    engineDim = metric.equals(Metric.HAVERSINE) ? 3 : dim + (int) finitePeriods().count();
    embeddingError = 0x1p-48 * finitePeriods().sum();
  }

  /** Returns why points of this dimension cannot be in the metric, if they cannot. */
  public static Optional<String> unsupportedReason(Metric metric, int dim) {
    int lengths = metric.periods().length;
    if (lengths > 1 && lengths != dim) {
      return Optional.of(
          "the period has "
              + lengths
              + " lengths but the data has dimension "
              + dim
              + "; give one length for all axes, or one for each");
    }
    return metric.equals(Metric.HAVERSINE) && dim != 2
        ? Optional.of(
            "haversine takes a latitude and a longitude, but the data has dimension " + dim)
        : Optional.empty();
  }

  /** Returns what is wrong with a place that haversine refuses, to follow the name of its row. */
  public static Optional<String> badDegrees(double latitude, double longitude) {
    return Embeddings.isOnEarth(latitude, longitude)
        ? Optional.empty()
        : Optional.of(
            "has latitude "
                + latitude
                + " and longitude "
                + longitude
                + ", but haversine takes degrees from -90 to 90 and from -180 to 360; check the order of the columns, or use the metric l2");
  }

  /** Returns whether searches of these rows are answered in float64. */
  public static boolean isNeeded(RowSource rows, Metric metric) {
    return rows.isFloat64() || hasEmbedding(metric);
  }

  /**
   * Returns whether integers from {@code low} to {@code high}, a range that includes 0, are small
   * enough to be searched as float32: they are bytes, or it computes their squared distances
   * exactly.
   */
  public static boolean areSmallIntegers(double low, double high, int dim) {
    double range = high - low;
    return range < 256 || range * range * dim <= MAX_EXACT_FLOAT;
  }

  public static boolean hasEmbedding(Metric metric) {
    return MetricDefinition.of(metric).preparation() == MetricDefinition.Preparation.EMBEDDING;
  }

  public Metric metric() {
    return metric;
  }

  /** Returns the dimension of the user's points. */
  public int dim() {
    return dim;
  }

  public Metric engineMetric() {
    return MetricDefinition.of(metric).preparation() == MetricDefinition.Preparation.NONE
        ? metric
        : Metric.L2;
  }

  public int engineDim() {
    return engineDim;
  }

  /** Returns the length of a prepared row. */
  public int width() {
    return hasEmbedding(metric) ? engineDim + dim : dim;
  }

  /** Returns the length of each axis of a periodic box, for reading only. */
  public double[] periods() {
    return periods;
  }

  /** Returns the largest valid magnitude of a prepared coordinate. Below it no score overflows. */
  public double limit() {
    return Math.sqrt(Double.MAX_VALUE / (8.0 * engineDim));
  }

  /**
   * Returns prepared float64 rows, which are the given ones if they need no change. {@link #limit}
   * is checked later, when they are rounded.
   *
   * @param argument what to call the points when a row is refused
   */
  public RowSource prepare(Workers workers, RowSource rows, String argument) {
    boolean ready = engineMetric().equals(metric) || (rows.prepared() && rows.dim() == width());
    if (ready) {
      return rows.isFloat64() ? rows : new DoubleRows(rows.doubles(), rows.dim(), rows.prepared());
    }
    if (rows.size() * width() > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          argument
              + " has "
              + rows.size()
              + " rows, but "
              + metric
              + " takes "
              + Checks.MAX_ARRAY / width()
              + " at a time");
    }
    double[] given = rows.doubles();
    double[] prepared = new double[rows.count() * width()];
    AtomicInteger firstBad = new AtomicInteger(rows.count());
    workers.forRanges(
        rows.count(),
        16L * dim,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            if (!prepareRow(given, row * dim, prepared, row * width())) {
              firstBad.accumulateAndGet(row, Math::min);
              return;
            }
          }
        });
    if (firstBad.get() < rows.count()) {
      throw refusal(
          argument,
          firstBad.get(),
          Arrays.copyOfRange(given, firstBad.get() * dim, (firstBad.get() + 1) * dim));
    }
    return new DoubleRows(prepared, width(), true);
  }

  /** Does as {@link #prepare}, checks the limit as well, and returns the rows in a Java array. */
  public DoubleRows prepareOnHeap(Workers workers, RowSource rows, String argument) {
    double[] values = prepare(workers, rows, argument).doubles();
    double limit = limit();
    for (int at = 0; at < values.length; at++) {
      if (!(Math.abs(values[at]) <= limit)) {
        throw CoordinateChecks.badCoordinate(argument, at, width(), values[at], limit);
      }
    }
    return new DoubleRows(values, width(), true);
  }

  /** Prepares one row, for a metric that needs it. Returns false if the row is not valid. */
  public boolean prepareRow(double[] given, int from, double[] prepared, int to) {
    return switch (metric.kind()) {
      case COSINE -> Embeddings.unitVector(given, from, dim, prepared, to);
      case HAVERSINE -> Embeddings.sphere(given, from, prepared, to);
      case PERIODIC -> Embeddings.torus(given, from, periods, prepared, to, to + engineDim);
      case L2, L1, LINF, LP, INNER_PRODUCT ->
          throw new IllegalStateException(metric + " needs no preparation");
    };
  }

  /** Returns rows for an index file, from which {@link #prepare} makes the same prepared rows. */
  public RowSource toSaved(RowSource prepared) {
    double[] rows = prepared.doubles();
    if (!hasEmbedding(metric)) {
      return new DoubleRows(rows, dim, true);
    }
    double[] own = new double[prepared.count() * dim];
    Arrays.setAll(own, i -> rows[i / dim * width() + engineDim + i % dim]);
    return new DoubleRows(own, dim, false);
  }

  /**
   * Scores the prepared rows that start at two places. {@code float64/rescore.cl} does the same.
   */
  public double score(double[] a, int i, double[] b, int j) {
    return switch (metric.kind()) {
      case L2, COSINE, HAVERSINE -> Float64Scores.squaredL2(a, i, b, j, engineDim);
      case L1 -> Float64Scores.l1(a, i, b, j, dim);
      case LINF -> Float64Scores.linf(a, i, b, j, dim);
      case LP -> Float64Scores.lp(a, i, b, j, dim, metric.p());
      case INNER_PRODUCT -> Float64Scores.negatedProduct(a, i, b, j, dim);
      case PERIODIC -> Float64Scores.squaredPeriodic(a, i + engineDim, b, j + engineDim, periods);
    };
  }

  /** Returns the distance that users see. */
  public double report(double score) {
    return switch (metric.kind()) {
      case L2, PERIODIC -> Math.sqrt(score);
      case L1, LINF, LP -> score;
      case COSINE -> score / 2;
      case INNER_PRODUCT -> 0 - score;
      case HAVERSINE -> 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(score) / 2));
    };
  }

  /** Returns the greatest score whose reported distance is at most a radius. */
  public double maxScore(double radius) {
    long inside = 0;
    for (long outside = Double.doubleToLongBits(Double.POSITIVE_INFINITY); outside - inside > 1; ) {
      long middle = (inside + outside) >>> 1;
      if (report(Double.longBitsToDouble(middle)) <= radius) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return Double.longBitsToDouble(inside);
  }

  /** Returns whether the engine's distance is the root of a score, rather than the score. */
  public boolean isSquared() {
    return engineMetric().equals(Metric.L2);
  }

  /**
   * Returns the most that the engine's distance, before any rounding, can be for a pair with this
   * score.
   */
  public double reach(double score) {
    return (isSquared() ? Math.sqrt(score) : score) + reachMargin();
  }

  /** Returns the part of {@link #reach} that covers float64's own rounding near 0. */
  public double reachMargin() {
    return embeddingError + MIN_SQUARABLE;
  }

  /** Returns an engine's distance within which every pair has at most this score. */
  public double sureReach(double score) {
    double distance = isSquared() ? Math.sqrt(score) : score;
    double diameter = finitePeriods().min().orElse(0) / Math.PI;
    double chord =
        diameter == 0 ? distance : diameter * Math.sin(Math.min(distance / diameter, Math.PI / 2));
    return chord - reachMargin();
  }

  private DoubleStream finitePeriods() {
    return DoubleStream.of(periods).filter(Double::isFinite);
  }

  private IllegalArgumentException refusal(String argument, int row, double[] point) {
    for (int axis = 0; axis < dim; axis++) {
      if (!Double.isFinite(point[axis])) {
        return CoordinateChecks.badCoordinate(
            argument, (long) row * dim + axis, dim, point[axis], limit());
      }
    }
    return metric.equals(Metric.COSINE)
        ? CoordinateChecks.zeroVector(argument, row)
        : new BadRowException(argument, row, badDegrees(point[0], point[1]).orElseThrow());
  }
}
