package dev.nearbench.spark.internal.rdd;

import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.InputBatch;
import dev.nearbench.spark.internal.blocks.InputBatch.InputRow;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Precision;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Converts Spark's data sets to {@link Input}, and results back to data sets. */
public final class Datasets {
  private static final String BY_VALUES = "nearbench.precisionByValues";

  private Datasets() {}

  /** Reads and checks every row. */
  public static Input read(
      String name,
      Dataset<?> data,
      String idColumn,
      String vectorColumn,
      BlockMetric metric,
      Settings settings) {
    Precision precision = precisionOf(data.schema().apply(vectorColumn));
    JavaRDD<InputBatch> batches =
        data.select(
                column(idColumn).cast(DataTypes.LongType),
                column(vectorColumn).cast(DataTypes.createArrayType(DataTypes.DoubleType)))
            // Unlike a Row, this does not box every coordinate.
            .queryExecution()
            .toRdd()
            .toJavaRDD()
            .map(SparkRow::of)
            .mapPartitions(rows -> InputBatch.read(rows, metric, precision).iterator());
    return new Input(name, metric, precision, new PartitionedRdd<>(batches, settings.resources()));
  }

  /** Returns whether every value of a type is a float32 too. */
  public static boolean fitsFloat32(DataType type) {
    return List.of(DataTypes.FloatType, DataTypes.ShortType, DataTypes.ByteType).contains(type);
  }

  /**
   * Names a column of arrays, and lets its doubles be searched in float32 if all are small
   * integers.
   */
  public static Column withPrecisionByValues(Column vector, String name) {
    return vector.as(name, new MetadataBuilder().putBoolean(BY_VALUES, true).build());
  }

  /** Returns the column of exactly this name, though it has a dot or a backtick. */
  public static Column column(String name) {
    return new Column("`" + name.replace("`", "``") + "`");
  }

  /** Returns a column's type. If the column is missing, the exception lists those that exist. */
  public static DataType typeOf(Dataset<?> data, String name) {
    if (!List.of(data.columns()).contains(name)) {
      throw new IllegalArgumentException(
          "there is no column '"
              + name
              + "'; the columns are "
              + String.join(", ", data.columns()));
    }
    return data.schema().apply(name).dataType();
  }

  public static <T> Dataset<Row> write(
      SparkSession session,
      Partitioned<T> items,
      String schema,
      org.apache.spark.api.java.function.Function<T, Row> row) {
    return session.createDataFrame(
        PartitionedRdd.rddOf(items).map(row), StructType.fromDDL(schema));
  }

  private static Precision precisionOf(StructField vector) {
    DataType element = ((ArrayType) vector.dataType()).elementType();
    if (fitsFloat32(element)) {
      return Precision.FLOAT32;
    }
    return element.equals(DataTypes.DoubleType) && !vector.metadata().contains(BY_VALUES)
        ? Precision.FLOAT64
        : Precision.BY_VALUES;
  }

  /** A view of a row that Spark reuses for the next. */
  private record SparkRow(InternalRow row, @Nullable ArrayData vector) implements InputRow {
    static SparkRow of(InternalRow row) {
      return new SparkRow(row, row.isNullAt(1) ? null : row.getArray(1));
    }

    @Override
    public boolean hasId() {
      return !row.isNullAt(0);
    }

    @Override
    public long id() {
      return row.getLong(0);
    }

    @Override
    public int dim() {
      return vector == null ? 0 : vector.numElements();
    }

    @Override
    public double at(int axis) {
      return vector == null || vector.isNullAt(axis) ? Double.NaN : vector.getDouble(axis);
    }
  }
}
