package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Metric;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.metric.MetricDefinition.Preparation;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.UnitVectors;
import dev.nearbench.spark.internal.blocks.CoordinateArray.Float32;
import dev.nearbench.spark.internal.blocks.CoordinateArray.Float64;
import java.io.Serializable;
import java.util.function.DoubleUnaryOperator;

/**
 * A serializable {@link Metric} with the precision of its arithmetic. It prepares rows for blocks,
 * bounds their scores from below to rule blocks out, and reports scores as distances.
 *
 * <p>Scores are passed as doubles in either precision, and have the bits that one machine computes.
 *
 * @param name what {@link Metric#parse} reads. The next three components are parts of that metric,
 *     kept for the loops over rows
 * @param periods as {@link Metric#periods} gives them: none, one for all axes, or one for each
 */
public record BlockMetric(String name, Score score, float p, double[] periods, boolean float64)
    implements Serializable {
  /** Returns the metric in float32, unless it is defined only in float64. */
  public static BlockMetric of(Metric metric) {
    return new BlockMetric(
        metric.toString(),
        Score.of(metric),
        metric.p(),
        metric.periods(),
        Float64Metric.hasEmbedding(metric));
  }

  public Metric original() {
    return Metric.parse(name);
  }

  /** Returns the metric that gives the same scores between prepared rows. */
  public Metric scoring() {
    return holdsUnitVectors() ? Metric.L2 : original();
  }

  /** Returns the dimension that an engine searches in, for prepared rows of some dimension. */
  public int engineDim(int preparedDim) {
    return new Float64Metric(scoring(), preparedDim).engineDim();
  }

  /** Returns the function from a score to the distance that users see. */
  public DoubleUnaryOperator distances() {
    if (float64) {
      // Any dimension in which the metric is defined will do.
      return new Float64Metric(original(), Math.max(2, periods.length))::report;
    }
    MetricDefinition.Report report = MetricDefinition.of(original()).report();
    return value -> report.distance((float) value);
  }

  /** Returns the score of two prepared rows, where {@link #scoring} is L2. */
  public double squaredDistance(Rows these, int one, Rows those, int other) {
    double sum = 0;
    for (int axis = 0; axis < these.dim(); axis++) {
      sum = addSquare(sum, these.at(one, axis) - those.at(other, axis));
    }
    return sum;
  }

  BlockMetric inFloat64() {
    return new BlockMetric(name, score, p, periods, true);
  }

  int preparedDim(int dim) {
    return original().equals(Metric.HAVERSINE) ? 3 : dim;
  }

  /**
   * Returns checked rows as blocks hold them: in this precision, as unit vectors for cosine and
   * haversine, and wrapped into a periodic box.
   */
  Rows prepare(Rows rows) {
    return new Rows(
        rows.ids(), float64 ? inFloat64(rows.coordinates()) : inFloat32(rows.coordinates()));
  }

  /**
   * Returns a lower bound on the score between a row and any point in a box. Rounding is monotonic,
   * so applying an exact metric's own arithmetic to the best case on each axis gives a safe bound.
   * That is the least gap for a distance, and the greatest product for the inner product.
   */
  double lowerBound(Rows rows, int row, Box box) {
    double sum = 0;
    for (int axis = 0; axis < rows.dim(); axis++) {
      double value = rows.at(row, axis);
      sum =
          switch (score) {
            case L2 -> addSquare(sum, gap(box, axis, value));
            case L1 -> rounded(sum + gap(box, axis, value));
            case LINF -> Math.max(sum, gap(box, axis, value));
            case LP -> sum + Math.pow(gap(box, axis, value), p);
            case INNER_PRODUCT ->
                addProduct(sum, -value, value > 0 ? box.high()[axis] : box.low()[axis]);
          };
    }
    return score == Score.LP ? lpLowerBound(sum, rows.dim()) : sum;
  }

  /** Returns the least gap to a box on one axis, which may be the way round a periodic axis. */
  private double gap(Box box, int axis, double value) {
    double direct = rounded(Math.max(0, box.gap(axis, value)));
    return isPeriodic()
        ? Math.min(direct, periods[periods.length == 1 ? 0 : axis] - box.farGap(axis, value))
        : direct;
  }

  private double lpLowerBound(double powers, int dim) {
    // A sum that underflows or overflows float64 gives no bound.
    return powers < Double.MIN_NORMAL || powers > Double.MAX_VALUE
        ? 0
        : rounded(Math.pow(powers, 1.0 / p) * (1 - 2 * Metric.lp(p).tolerance(dim)));
  }

  private double addSquare(double sum, double gap) {
    return addProduct(sum, gap, gap);
  }

  private double addProduct(double sum, double a, double b) {
    return float64 ? sum + a * b : Math.fma((float) a, (float) b, (float) sum);
  }

  /** Rounding the float64 sum or difference of two floats gives their float32 sum or difference. */
  private double rounded(double value) {
    return float64 ? value : (float) value;
  }

  private CoordinateArray inFloat32(CoordinateArray given) {
    if (preparation() == Preparation.NONE) {
      return new Float32(given.floats(), given.dim());
    }
    float[] values = given.floats();
    float[] unit = new float[values.length];
    for (int row = 0; row < given.size(); row++) {
      UnitVectors.normalise(values, row * given.dim(), given.dim(), unit);
    }
    return new Float32(unit, given.dim());
  }

  private CoordinateArray inFloat64(CoordinateArray given) {
    double[] values = given.doubles();
    if (preparation() == Preparation.NONE) {
      return new Float64(values, given.dim());
    }
    Float64Metric metric = new Float64Metric(original(), given.dim());
    int dim = preparedDim(given.dim());
    // In Float64Metric's layout a unit vector comes first, and a wrapped point last.
    int from = isPeriodic() ? metric.engineDim() : 0;
    double[] prepared = new double[metric.width()];
    double[] kept = new double[given.size() * dim];
    for (int row = 0; row < given.size(); row++) {
      metric.prepareRow(values, row * given.dim(), prepared, 0);
      System.arraycopy(prepared, from, kept, row * dim, dim);
    }
    return new Float64(kept, dim);
  }

  private boolean holdsUnitVectors() {
    return switch (preparation()) {
      case NONE -> false;
      case UNIT_LENGTH -> true;
      case EMBEDDING -> !isPeriodic();
    };
  }

  private boolean isPeriodic() {
    return periods.length > 0;
  }

  private Preparation preparation() {
    return MetricDefinition.of(original()).preparation();
  }
}
