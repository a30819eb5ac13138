package dev.nearbench.internal.float64;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Maps prepared float64 rows to the float32 rows that an engine searches: subtract an origin,
 * multiply by a power of two, clamp, and round. Each step keeps the order of the values on an axis.
 * {@code float64/round.cl} does the same.
 *
 * @param origin one value for each of the engine's axes
 * @param floor the magnitude below which a result becomes 0
 * @param limit the largest magnitude of a result
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Rounding(double[] origin, double scale, double floor, double limit) {
  /** The usual floor. No device meets a subnormal square above it. */
  public static final double MIN_MAGNITUDE = 0x1p-39;

  /** The typical distance from the origin is scaled to about 2 to this power. */
  private static final int SPREAD_EXPONENT = 10;

  private static final double MAX_LIMIT = 0x1p50;
  private static final int SAMPLE = 63;

  /** Returns the rounding about the median of a sample, which stray rows cannot move. */
  public static Rounding aboutMedian(RowSource rows, Float64Metric metric) {
    int count = Math.min(SAMPLE, rows.count());
    double[] sample =
        rows.select(IntStream.range(0, count).map(i -> (int) (i * rows.size() / count)).toArray())
            .doubles();
    double[] origin = new double[metric.engineDim()];
    Arrays.setAll(
        origin,
        axis ->
            median(IntStream.range(0, count).mapToDouble(row -> sample[row * rows.dim() + axis])));
    double spread =
        median(
            IntStream.range(0, count)
                .mapToDouble(
                    row -> Float64Scores.linf(sample, row * rows.dim(), origin, 0, origin.length))
                .filter(distance -> distance > 0));
    return about(
        origin,
        spread > 0 ? spread : DoubleStream.of(origin).map(Math::abs).max().orElseThrow(),
        metric);
  }

  /** Returns the rounding for rows that lie about {@code spread} from an origin. */
  public static Rounding about(double[] origin, double spread, Float64Metric metric) {
    int exponent =
        spread > 0 ? Math.min(Double.MAX_EXPONENT, SPREAD_EXPONENT - Math.getExponent(spread)) : 0;
    return new Rounding(
        origin,
        Math.scalb(1.0, exponent),
        MIN_MAGNITUDE,
        Math.min(MAX_LIMIT, CoordinateChecks.limit(metric.engineMetric(), origin.length)));
  }

  /** Returns the plain cast to float32, which leaves float32 rows as they are. */
  public static Rounding none(int dim) {
    return new Rounding(new double[dim], 1, 0, Double.POSITIVE_INFINITY);
  }

  /** Returns the number of the engine's axes. */
  public int dim() {
    return origin.length;
  }

  public float apply(double value, int axis) {
    double scaled = (value - origin[axis]) * scale;
    double magnitude = Math.abs(scaled);
    return magnitude < floor
        ? 0
        : (float) (magnitude > limit ? Math.copySign(limit, scaled) : scaled);
  }

  /** Rounds whole rows of the engine's axes, with no check. */
  public float[] apply(double[] rows) {
    float[] rounded = new float[rows.length];
    for (int at = 0; at < rows.length; at++) {
      rounded[at] = apply(rows[at], at % dim());
    }
    return rounded;
  }

  /** Returns rounded rows where they would be before rounding. */
  public double[] undo(float[] rounded) {
    double[] rows = new double[rounded.length];
    Arrays.setAll(rows, at -> rounded[at] / scale + origin[at % dim()]);
    return rows;
  }

  /** Returns the Euclidean length, after moving and scaling, of the row that starts at a place. */
  public double norm(double[] rows, int at) {
    double squared = 0;
    for (int axis = 0; axis < origin.length; axis++) {
      double scaled = (rows[at + axis] - origin[axis]) * scale;
      squared += scaled * scaled;
    }
    return Math.sqrt(squared);
  }

  /**
   * Checks and rounds rows on the host.
   *
   * @param argument what to call the points when a row is refused
   */
  public HeapRows apply(Workers workers, RowSource rows, double maxValid, String argument) {
    double[] values = rows.doubles();
    int width = rows.dim();
    float[] rounded = new float[rows.count() * dim()];
    AtomicInteger firstBad = new AtomicInteger(values.length);
    workers.forRanges(
        rows.count(),
        width,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            for (int axis = 0; axis < origin.length; axis++) {
              double value = values[row * width + axis];
              if (!(Math.abs(value) <= maxValid)) {
                firstBad.accumulateAndGet(row * width + axis, Math::min);
                return;
              }
              rounded[row * origin.length + axis] = apply(value, axis);
            }
          }
        });
    if (firstBad.get() < values.length) {
      throw CoordinateChecks.badCoordinate(
          argument, firstBad.get(), width, values[firstBad.get()], maxValid);
    }
    return new HeapRows(rounded, dim(), false);
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
  }
}
