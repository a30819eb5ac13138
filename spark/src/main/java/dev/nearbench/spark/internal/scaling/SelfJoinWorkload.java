package dev.nearbench.spark.internal.scaling;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.spark.SparkKnn;
import dev.nearbench.spark.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** The self-join. */
public record SelfJoinWorkload(UniformPoints uniform, int k) implements ScalingWorkload {
  @Override
  public String algorithm() {
    return "spark-knn";
  }

  @Override
  public Problem problem() {
    return new Problem(
        "knn", "uniform", uniform.n(), uniform.n(), uniform.dim(), k, "l2", Map.of());
  }

  @Override
  public <T> T solve(Vectors points, Function<Dataset<Row>, T> use) {
    return use.apply(SparkKnn.selfJoin(points, k, Metric.L2));
  }

  @Override
  public Optional<Long> firstWrong(Dataset<Row> answer) {
    Set<Row> found =
        Set.copyOf(
            answer.where(answer.col("query").isin(uniform.sample().toArray())).collectAsList());
    return uniform.sample().stream()
        .filter(query -> !found.containsAll(expected(query)))
        .findFirst();
  }

  private List<Row> expected(long query) {
    float[] point = uniform.point(query);
    TreeSet<Long> nearest = new TreeSet<>();
    for (int id = 0; id < uniform.n(); id++) {
      long key = ScoredId.of(UniformPoints.score(point, uniform.point(id)), id);
      if (id != query && (nearest.size() < k || key < nearest.last())) {
        nearest.add(key);
      }
      if (nearest.size() > k) {
        nearest.pollLast();
      }
    }
    List<Row> rows = new ArrayList<>();
    nearest.forEach(
        key ->
            rows.add(
                RowFactory.create(
                    query,
                    rows.size(),
                    (long) ScoredId.id(key),
                    (float) Math.sqrt(ScoredId.score(key)))));
    return rows;
  }
}
