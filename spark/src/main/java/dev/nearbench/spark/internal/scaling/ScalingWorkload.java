package dev.nearbench.spark.internal.scaling;

import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.spark.Vectors;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A problem that a scaling run times. */
public interface ScalingWorkload {
  UniformPoints uniform();

  String algorithm();

  Problem problem();

  /** Solves the problem, and passes the answer to {@code use} before its storage is freed. */
  <T> T solve(Vectors points, Function<Dataset<Row>, T> use);

  /** Checks a sample of ids by plain loops over all points, and returns the first wrong one. */
  Optional<Long> firstWrong(Dataset<Row> answer);
}
