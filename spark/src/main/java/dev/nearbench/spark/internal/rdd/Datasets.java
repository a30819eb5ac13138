package dev.nearbench.spark.internal.rdd;

import dev.nearbench.spark.internal.blocks.Batch;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.InputRow;
import dev.nearbench.spark.internal.blocks.Space;
import dev.nearbench.spark.internal.blocks.Spread;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The way from a data set to blocks, and back. */
public final class Datasets {
  private Datasets() {}

  /** Reads and checks every row. */
  public static Input read(
      String name,
      Dataset<?> data,
      String idColumn,
      String vectorColumn,
      Space space,
      Settings settings) {
    JavaRDD<Batch> batches =
        data.select(
                column(idColumn).cast(DataTypes.LongType),
                column(vectorColumn).cast(DataTypes.createArrayType(DataTypes.DoubleType)))
            // Unlike a Row, this does not box every coordinate.
            .queryExecution()
            .toRdd()
            .toJavaRDD()
            .map(Given::of)
            .mapPartitions(rows -> Batch.read(rows, space).iterator());
    Input input = new Input(name, space, new RddSpread<>(batches, settings.place()));
    input.caution().ifPresent(LoggerFactory.getLogger("nearbench")::warn);
    return input;
  }

  /** Returns the column of exactly this name, though it has a dot or a backtick. */
  public static Column column(String name) {
    return new Column("`" + name.replace("`", "``") + "`");
  }

  /** Returns a column's type, or names those that there are. */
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
      Spread<T> items,
      String schema,
      org.apache.spark.api.java.function.Function<T, Row> row) {
    return session.createDataFrame(RddSpread.rddOf(items).map(row), StructType.fromDDL(schema));
  }

  /** A view of a row that Spark reuses for the next. */
  private record Given(InternalRow row, @Nullable ArrayData vector) implements InputRow {
    static Given of(InternalRow row) {
      return new Given(row, row.isNullAt(1) ? null : row.getArray(1));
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
