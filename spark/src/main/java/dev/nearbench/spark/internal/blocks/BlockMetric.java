package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Metric;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.metric.MetricDefinition;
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
 */
public record BlockMetric(Metric.Kind kind, float p, boolean float64) implements Serializable {
  /** Returns the metric in float32, unless it is defined only in float64. */
  public static BlockMetric of(Metric metric) {
    if (!Score.of(metric).isDistance() || metric.kind() == Metric.Kind.PERIODIC) {
      throw new IllegalArgumentException(
          "Spark rules blocks out by their bounding boxes, so it does not serve the metric "
              + metric
              + "; search on one machine");
    }
    return new BlockMetric(metric.kind(), metric.p(), Float64Metric.hasEmbedding(metric));
  }

  public Metric original() {
    return switch (kind) {
      case COSINE -> Metric.COSINE;
      case HAVERSINE -> Metric.HAVERSINE;
      case L2, L1, LINF, LP -> scoring();
      case INNER_PRODUCT, PERIODIC -> throw notServed();
    };
  }

  /** Returns the metric that gives the same scores between prepared rows. */
  public Metric scoring() {
    return Metric.lp(p);
  }

  /** Returns the function from a score to the distance that users see. */
  public DoubleUnaryOperator distances() {
    if (float64) {
      // Any dimension will do, and every metric is defined in two.
      return new Float64Metric(original(), 2)::report;
    }
    MetricDefinition.Report report = MetricDefinition.of(original()).report();
    return score -> report.distance((float) score);
  }

  /** Returns the score of two prepared rows, where {@link #scoring} is L2. */
  public double squaredDistance(Rows these, int one, Rows those, int other) {
    double score = 0;
    for (int axis = 0; axis < these.dim(); axis++) {
      score = addSquare(score, these.at(one, axis) - those.at(other, axis));
    }
    return score;
  }

  BlockMetric inFloat64() {
    return new BlockMetric(kind, p, true);
  }

  int preparedDim(int dim) {
    return kind == Metric.Kind.HAVERSINE ? 3 : dim;
  }

  /**
   * Returns checked rows as blocks hold them: in this precision, and as unit vectors for cosine and
   * haversine.
   */
  Rows prepare(Rows rows) {
    return new Rows(
        rows.ids(), float64 ? inFloat64(rows.coordinates()) : inFloat32(rows.coordinates()));
  }

  /**
   * Returns a lower bound on the score between a row and any point in a box. Rounding is monotonic,
   * so applying an exact metric's own arithmetic to the per-axis gaps gives a safe bound.
   */
  double lowerBound(Rows rows, int row, Box box) {
    double score = 0;
    for (int axis = 0; axis < rows.dim(); axis++) {
      double gap = rounded(box.gap(axis, rows.at(row, axis)));
      if (gap > 0) {
        score =
            switch (kind) {
              case L2, COSINE, HAVERSINE -> addSquare(score, gap);
              case L1 -> rounded(score + gap);
              case LINF -> Math.max(score, gap);
              case LP -> score + Math.pow(gap, p);
              case INNER_PRODUCT, PERIODIC -> throw notServed();
            };
      }
    }
    return kind == Metric.Kind.LP ? lpLowerBound(score, rows.dim()) : score;
  }

  private double lpLowerBound(double powers, int dim) {
    // A sum that underflows or overflows float64 gives no bound.
    return powers < Double.MIN_NORMAL || powers > Double.MAX_VALUE
        ? 0
        : rounded(Math.pow(powers, 1.0 / p) * (1 - 2 * scoring().tolerance(dim)));
  }

  private double addSquare(double score, double gap) {
    return float64 ? score + gap * gap : Math.fma((float) gap, (float) gap, (float) score);
  }

  /** Rounding the float64 sum or difference of two floats gives their float32 sum or difference. */
  private double rounded(double value) {
    return float64 ? value : (float) value;
  }

  private CoordinateArray inFloat32(CoordinateArray given) {
    if (kind != Metric.Kind.COSINE) {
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
    if (original().equals(scoring())) {
      return new Float64(values, given.dim());
    }
    Float64Metric metric = new Float64Metric(original(), given.dim());
    int dim = metric.engineDim();
    double[] prepared = new double[metric.width()];
    double[] unit = new double[given.size() * dim];
    for (int row = 0; row < given.size(); row++) {
      metric.prepareRow(values, row * given.dim(), prepared, 0);
      System.arraycopy(prepared, 0, unit, row * dim, dim);
    }
    return new Float64(unit, dim);
  }

  private IllegalStateException notServed() {
    return new IllegalStateException("gaps do not bound " + kind);
  }
}
