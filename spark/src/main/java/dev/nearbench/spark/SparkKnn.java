package dev.nearbench.spark;

import dev.nearbench.Metric;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.knn.BlockJoin;
import dev.nearbench.spark.internal.knn.BlockJoin.Neighbour;
import dev.nearbench.spark.internal.rdd.Datasets;
import dev.nearbench.spark.internal.rdd.Settings;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/**
 * The exact kNN join of data sets. A result has the columns {@code query}, {@code rank} (from 0),
 * {@code id} and {@code distance}, in no order. The distances have the same bits as on one machine,
 * and the lower id comes first among equals. The distance is a {@code double} if the search is in
 * float64, as {@link Vectors} describes, and else a {@code float}.
 *
 * <p>A call reads, checks and divides the points. The search runs when the result is used.
 */
public final class SparkKnn {
  private SparkKnn() {}

  /**
   * Finds the k nearest points of the data to each query.
   *
   * @throws IllegalArgumentException if k is not from 1 to n, the dimensions differ, or a row is
   *     bad
   */
  public static Dataset<Row> join(Vectors data, Vectors queries, int k, Metric metric) {
    Settings settings = Settings.of(data.data().sparkSession());
    try (Input points = data.read("data", BlockMetric.of(metric), settings);
        Input queryPoints = queries.read("queries", BlockMetric.of(metric), settings)) {
      return table(
          data,
          points.metricWith(queryPoints),
          BlockJoin.join(points, queryPoints, k, settings.sizing()));
    }
  }

  /**
   * Finds the k nearest other points to each point.
   *
   * @throws IllegalArgumentException if k is not from 1 to n - 1, or a row is bad
   */
  public static Dataset<Row> selfJoin(Vectors data, int k, Metric metric) {
    Settings settings = Settings.of(data.data().sparkSession());
    try (Input points = data.read("data", BlockMetric.of(metric), settings)) {
      return table(data, points.metric(), BlockJoin.selfJoin(points, k, settings.sizing()));
    }
  }

  private static Dataset<Row> table(
      Vectors data, BlockMetric metric, Partitioned<Neighbour> found) {
    return Datasets.write(
        data.data().sparkSession(),
        found,
        "query bigint not null, rank int not null, id bigint not null, distance %s not null"
            .formatted(metric.float64() ? "double" : "float"),
        each ->
            RowFactory.create(
                each.query(), each.rank(), each.id(), boxed(each.distance(), metric)));
  }

  private static Number boxed(double distance, BlockMetric metric) {
    if (metric.float64()) {
      return distance;
    }
    return (float) distance;
  }
}
