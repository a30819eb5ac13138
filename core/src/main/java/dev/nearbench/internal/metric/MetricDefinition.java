package dev.nearbench.internal.metric;

import dev.nearbench.Metric;

/**
 * What a {@link Metric} means to the engines: how points are prepared, how a pair of prepared
 * points is scored, and how a score is reported. Engines switch on these steps, never on the
 * metric.
 */
public record MetricDefinition(Preparation preparation, Score score, Report report) {
  /** What is done to every data point and query before any pair is scored. */
  public enum Preparation {
    NONE,
    /** Scaling to length 1, by {@link UnitVectors}. A zero vector is refused. */
    UNIT_LENGTH,
    /**
     * Mapping onto a sphere or a torus. The refinement layer does it, and gives engines plain L2.
     */
    EMBEDDING
  }

  /** How a score becomes the distance that users see. The host does it, so no device rounds it. */
  public enum Report {
    SCORE,
    SQUARE_ROOT,
    HALF,
    NEGATED;

    public float distance(float score) {
      return switch (this) {
        case SCORE -> score;
        case SQUARE_ROOT -> (float) Math.sqrt(score);
        case HALF -> score / 2;
        case NEGATED -> 0 - score;
      };
    }
  }

  public static MetricDefinition of(Metric metric) {
    return switch (metric.kind()) {
      case L2 -> new MetricDefinition(Preparation.NONE, Score.L2, Report.SQUARE_ROOT);
      case L1 -> new MetricDefinition(Preparation.NONE, Score.L1, Report.SCORE);
      case LINF -> new MetricDefinition(Preparation.NONE, Score.LINF, Report.SCORE);
      case LP -> new MetricDefinition(Preparation.NONE, Score.LP, Report.SCORE);
      case COSINE -> new MetricDefinition(Preparation.UNIT_LENGTH, Score.L2, Report.HALF);
      case HAVERSINE, PERIODIC ->
          new MetricDefinition(Preparation.EMBEDDING, Score.L2, Report.SQUARE_ROOT);
      case INNER_PRODUCT ->
          new MetricDefinition(Preparation.NONE, Score.INNER_PRODUCT, Report.NEGATED);
    };
  }

  /** Returns the failure of an engine that was given a metric which needs an embedding. */
  public static IllegalStateException notForEngines(Metric metric) {
    return new IllegalStateException(metric + " must go through the refinement layer");
  }
}
