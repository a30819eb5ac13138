package dev.nearbench.spark;

import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.rdd.Datasets;
import dev.nearbench.spark.internal.rdd.Settings;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/**
 * Points in a data set. Arrays of {@code float}, {@code smallint} or {@code tinyint} are searched
 * in float32, and arrays of {@code double} in float64. Other numbers are searched in float32 if all
 * are small integers, and else in float64. A join is in float64 if either side is, and so is every
 * search by haversine or in a periodic box.
 *
 * @param idColumn the name of a column of distinct whole numbers
 * @param vectorColumn the name of a column of arrays of numbers, all of one length
 */
public record Vectors(Dataset<?> data, String idColumn, String vectorColumn) {
  /** Refuses columns that are missing or of another type. Rows are checked when they are used. */
  public Vectors {
    DataType id = Datasets.typeOf(data, idColumn);
    if (!List.of(DataTypes.LongType, DataTypes.IntegerType, DataTypes.ShortType, DataTypes.ByteType)
        .contains(id)) {
      throw new IllegalArgumentException(
          "the id column '"
              + idColumn
              + "' holds "
              + id.simpleString()
              + "; use whole numbers, as a bigint");
    }
    DataType vector = Datasets.typeOf(data, vectorColumn);
    if (!(vector instanceof ArrayType array && array.elementType() instanceof NumericType)) {
      throw new IllegalArgumentException(
          "the vector column '"
              + vectorColumn
              + "' holds "
              + vector.simpleString()
              + "; use an array of numbers, as array() or MLlib's vector_to_array() makes");
    }
  }

  /** Reads and checks every row. {@code name} is what errors call these points. */
  Input read(String name, BlockMetric metric, Settings settings) {
    return Datasets.read(name, data, idColumn, vectorColumn, metric, settings);
  }
}
