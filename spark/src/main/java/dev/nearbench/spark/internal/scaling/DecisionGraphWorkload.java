package dev.nearbench.spark.internal.scaling;

import dev.nearbench.Density;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.spark.SparkPeaks;
import dev.nearbench.spark.Vectors;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The decision graph, with the Gaussian kernel. */
public record DecisionGraphWorkload(UniformPoints uniform, float cutoff)
    implements ScalingWorkload {
  @Override
  public String algorithm() {
    return "spark-density-peaks";
  }

  @Override
  public Problem problem() {
    return new Problem(
        "clustering",
        "uniform",
        uniform.n(),
        0,
        uniform.dim(),
        0,
        "",
        Map.of("kernel", "gaussian", "cutoff", Formats.decimal(cutoff)));
  }

  @Override
  public <T> T solve(Vectors points, Function<Dataset<Row>, T> use) {
    try (SparkPeaks peaks = SparkPeaks.of(points, Density.GAUSSIAN.withCutoff(cutoff))) {
      return use.apply(peaks.graph());
    }
  }

  @Override
  public Optional<Long> firstWrong(Dataset<Row> answer) {
    Map<Long, Expectation> sample = new HashMap<>();
    answer
        .where(answer.col("id").isin(uniform.sample().toArray()))
        .collectAsList()
        .forEach(
            row -> sample.put(row.getLong(0), new Expectation(row, uniform.point(row.getLong(0)))));
    answer
        .toLocalIterator()
        .forEachRemaining(
            other -> {
              float[] point = uniform.point(other.getLong(0));
              sample.values().forEach(each -> each.meet(other, point, cutoff));
            });
    return uniform.sample().stream()
        .filter(id -> !sample.containsKey(id) || !sample.get(id).isMet())
        .findFirst();
  }

  /** Recomputes one point's rho, delta and link from all the points passed to {@link #meet}. */
  private static final class Expectation {
    private final Row own;
    private final float[] point;
    private double rho = -1;
    private float delta = Float.POSITIVE_INFINITY;
    private float toLink = Float.POSITIVE_INFINITY;

    Expectation(Row own, float[] point) {
      this.own = own;
      this.point = point;
    }

    void meet(Row other, float[] there, float cutoff) {
      double score = UniformPoints.score(point, there);
      rho += Math.exp(-score / cutoff / cutoff);
      int order = Float.compare(other.getFloat(1), own.getFloat(1));
      if (order > 0 || (order == 0 && other.getLong(0) < own.getLong(0))) {
        delta = Math.min(delta, (float) Math.sqrt(score));
        toLink = other.get(0).equals(own.get(3)) ? (float) Math.sqrt(score) : toLink;
      }
    }

    boolean isMet() {
      return Math.abs(own.getFloat(1) - rho) <= 1e-5 * (1 + rho)
          && toLink == delta
          && (own.isNullAt(3) || own.getFloat(2) == delta);
    }
  }
}
