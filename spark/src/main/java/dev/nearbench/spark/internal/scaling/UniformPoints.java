package dev.nearbench.spark.internal.scaling;

import dev.nearbench.internal.Seeds;
import dev.nearbench.spark.Vectors;
import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Uniform points in the unit cube, each of which can be made from its id on any machine. */
public record UniformPoints(int n, int dim, long seed) implements Serializable {
  private static final int SAMPLED = 16;

  public float[] point(long id) {
    float[] point = new float[dim];
    for (int axis = 0; axis < dim; axis++) {
      point[axis] = (Seeds.bits(seed, axis, (int) id) >>> 40) * 0x1p-24f;
    }
    return point;
  }

  public Vectors vectors(SparkSession session, int partitions) {
    JavaRDD<Row> rows =
        session.range(0, n, 1, partitions).javaRDD().map(id -> RowFactory.create(id, point(id)));
    return new Vectors(
        session.createDataFrame(rows, StructType.fromDDL("id bigint, vector array<float>")),
        "id",
        "vector");
  }

  /** Returns the ids whose answers are checked. */
  List<Long> sample() {
    return new SplittableRandom(seed).longs(SAMPLED, 0, n).distinct().boxed().toList();
  }

  /** Returns the squared distance, as the contract defines it. */
  static float score(float[] one, float[] other) {
    float score = 0;
    for (int axis = 0; axis < one.length; axis++) {
      score = Math.fma(one[axis] - other[axis], one[axis] - other[axis], score);
    }
    return score;
  }
}
