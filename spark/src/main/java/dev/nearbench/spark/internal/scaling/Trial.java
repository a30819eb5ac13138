package dev.nearbench.spark.internal.scaling;

import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.spark.Vectors;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A problem that a scaling run times. */
public interface Trial {
  Cloud cloud();

  String algorithm();

  Problem problem();

  /** Solves the problem, and hands the answer on while it is stored. */
  <T> T solve(Vectors points, Function<Dataset<Row>, T> use);

  /** Returns an id of a sample whose answer differs from that of plain loops over all points. */
  Optional<Long> firstWrong(Dataset<Row> answer);
}
