package dev.nearbench.conformance.internal.knn;

import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.index.Parameter;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Data on which approximate indexes tend to fail. */
public enum HardData {
  ONE_HUGE_CLUSTER,
  MANY_COPIES,
  FEW_DISTINCT_POINTS,
  QUERIES_UNLIKE_THE_DATA,
  VERY_UNEVEN_LENGTHS;

  public Metric metric() {
    return this == VERY_UNEVEN_LENGTHS ? Metric.INNER_PRODUCT : Metric.L2;
  }

  /** Returns a coordinate. Rows from n on are the queries. */
  public double at(int row, int n, SplittableRandom random) {
    double normal = random.nextGaussian();
    return switch (this) {
      case ONE_HUGE_CLUSTER -> row % 10 == 0 ? 100 * normal : 7 + 0.01 * normal;
      case MANY_COPIES -> row % 10 < 4 ? 0.25 : normal;
      case FEW_DISTINCT_POINTS -> row < n ? 1 + row % 7 : 4 + normal;
      case QUERIES_UNLIKE_THE_DATA -> row < n ? normal : 3 + 5 * normal;
      case VERY_UNEVEN_LENGTHS -> normal * Math.pow(10, row % 97 / 24.0 - 2);
    };
  }

  @Override
  public String toString() {
    return Parameter.word(this).replace('-', ' ');
  }

  /**
   * Checks an index's default effort on data in which each point occurs twice, but for some noise,
   * and half of the rows are copies of one point. The queries are new.
   */
  public static void checkDefaultAmongTwins(Function<Points, KnnIndex> builder, double noise) {
    int distinct = 500;
    int dim = 24;
    SplittableRandom random = new SplittableRandom(87);
    double[] originals =
        DoubleStream.generate(random::nextGaussian).limit((long) distinct * dim).toArray();
    Points data =
        Shape.tabulate(
            4 * distinct,
            dim,
            (row, axis) ->
                row % 2 == 0 ? 5 : originals[row / 4 * dim + axis] + noise * random.nextGaussian());
    Points queries = Shape.tabulate(400, dim, (row, axis) -> random.nextGaussian());
    try (KnnIndex index = builder.apply(data)) {
      for (int k : new int[] {1, 10}) {
        new KnnReference(data, queries, Metric.L2).checkRecall(index.search(queries, k), 0.92);
      }
    }
  }
}
