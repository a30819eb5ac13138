package dev.nearbench.spark.internal.job;

import dev.nearbench.spark.internal.rdd.Datasets;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * A CSV or Parquet table. Columns are chosen by position, since a header's names may be blank or
 * repeated.
 *
 * @param names the columns' names, in order
 * @param malformed the whole line of a row that has too few or too many fields, and else null
 */
record InputTable(String name, Dataset<Row> rows, List<String> names, Column malformed) {
  private static final String RAGGED = "ragged";

  static InputTable parquet(SparkSession session, String name, TableFiles files) {
    Dataset<Row> rows = reader(session).option("mergeSchema", true).parquet(files.pattern());
    return new InputTable(name, rows, List.of(rows.columns()), functions.lit(null));
  }

  static InputTable csv(
      SparkSession session, String name, TableFiles files, String delimiter, boolean noHeader) {
    // Otherwise a row with too few or too many fields would pass.
    session.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
    DataFrameReader reader =
        reader(session)
            .option("sep", delimiter)
            .option("escape", "\"")
            .option("ignoreLeadingWhiteSpace", true)
            .option("ignoreTrailingWhiteSpace", true);
    Dataset<Row> plain = reader.csv(files.pattern());
    Row first =
        plain.takeAsList(1).stream()
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException(name + " is empty"));
    if (first.mkString().indexOf('\0') >= 0) {
      throw new IllegalArgumentException(name + " is not in UTF-8; save it so");
    }
    StructType fields = plain.schema();
    Dataset<Row> rows =
        reader
            .schema(fields.add(RAGGED, DataTypes.StringType))
            .option("columnNameOfCorruptRecord", RAGGED)
            .csv(files.pattern());
    Column malformed = rows.col(RAGGED);
    Column values =
        functions.array(Stream.of(fields.names()).map(rows::col).toArray(Column[]::new));
    // A spreadsheet saves an empty row as its delimiters.
    Column data = functions.exists(values, Column::isNotNull);
    List<String> names =
        IntStream.rangeClosed(1, fields.size()).mapToObj(Integer::toString).toList();
    if (!noHeader) {
      String[] header =
          IntStream.range(0, fields.size()).mapToObj(first::getString).toArray(String[]::new);
      // Every part repeats the header.
      data = data.and(values.notEqual(functions.lit(header)));
      names = Stream.of(header).map(each -> Objects.toString(each, "")).toList();
    }
    return new InputTable(name, rows.where(malformed.isNotNull().or(data)), names, malformed);
  }

  Column column(int position) {
    return Datasets.column(rows.columns()[position]);
  }

  DataType type(int position) {
    return rows.schema().apply(position).dataType();
  }

  List<String> namesAt(List<Integer> positions) {
    return positions.stream().map(names::get).toList();
  }

  /** Returns the position of the one column that has exactly this name. */
  int position(String wanted) {
    int position = names.indexOf(wanted);
    if (position < 0) {
      throw new IllegalArgumentException(
          "%s has no column '%s', only '%s'; see --id, --delimiter and --no-header"
              .formatted(name, wanted, String.join("', '", names)));
    } else if (position != names.lastIndexOf(wanted)) {
      throw new IllegalArgumentException(name + " has more than one column '" + wanted + "'");
    }
    return position;
  }

  /** Reads every subfolder, and takes no column from a name such as year=2020. */
  private static DataFrameReader reader(SparkSession session) {
    return session.read().option("recursiveFileLookup", true);
  }
}
