package dev.nearbench.spark.internal.job;

import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.spark.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How the commands get points from a table. */
final class PointFlags {
  static final String FORMATS =
      "A file, a folder or a pattern: CSV if the names end in .csv, .tsv or .txt, and else Parquet.";

  private static final int MAX_SHOWN = 12;

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "The column of whole-number ids. Default: id, or 1 with no header.")
  private @Nullable String id;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description =
          "The coordinates' columns, or one column of arrays. Default: x, y and z, or else all but ids.")
  private List<String> columns = List.of();

  @Option(
      names = "--no-header",
      description = "The CSV has no header; its columns are called 1, 2 and so on.")
  private boolean noHeader;

  @Option(
      names = "--delimiter",
      paramLabel = "D",
      description = "Default: a tab in .tsv, and else a comma.")
  private @Nullable String delimiter;

  @Option(
      names = "--origin",
      split = ",",
      paramLabel = "X",
      description = "Is subtracted from each point before it is rounded to float32.")
  private List<Double> origin = List.of();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec = CommandSpec.create();

  boolean hasOrigin() {
    return !origin.isEmpty();
  }

  /** Returns the points of some tables, which must all have the coordinates of the first. */
  List<Vectors> read(SparkSession session, List<String> names) throws IOException {
    List<InputTable> tables = new ArrayList<>();
    for (String name : names) {
      tables.add(open(session, name));
    }
    List<String> coordinates = coordinates(tables.get(0));
    for (InputTable other : tables) {
      if (!Set.copyOf(coordinates(other)).equals(Set.copyOf(coordinates))) {
        throw new IllegalArgumentException(
            "%s has the coordinates %s, but %s has %s; choose with --columns"
                .formatted(names.get(0), coordinates, other.name(), coordinates(other)));
      }
    }
    List<Vectors> points = tables.stream().map(table -> vectors(table, coordinates)).toList();
    int count = coordinates.size();
    String shown =
        count > MAX_SHOWN
            ? count + " columns, from " + coordinates.get(0) + " to " + coordinates.get(count - 1)
            : String.join(", ", coordinates);
    spec.commandLine().getErr().println("The coordinates are " + shown);
    return points;
  }

  private InputTable open(SparkSession session, String name) throws IOException {
    TableFiles files = TableFiles.find(name, session.sparkContext().hadoopConfiguration());
    return files
        .textName()
        .map(text -> delimiter == null ? TableFiles.usualDelimiter(text) : delimiter)
        .map(between -> InputTable.csv(session, name, files, between, noHeader))
        .orElseGet(() -> InputTable.parquet(session, name, files));
  }

  /**
   * By default, applies {@link ColumnNames} to all columns but the id and the unnamed row numbers
   * of pandas or R. Columns named as axes do not win over one of arrays.
   */
  private List<String> coordinates(InputTable table) {
    if (!columns.isEmpty()) {
      return columns;
    }
    List<String> names =
        table.names().stream()
            .filter(name -> !name.isEmpty() && !name.equals(idColumn()) && !ColumnNames.isId(name))
            .toList();
    if (names.stream().anyMatch(name -> table.type(name) instanceof ArrayType)) {
      return names;
    }
    try {
      return ColumnNames.coordinates(names, IntStream.range(0, names.size()).boxed().toList())
          .stream()
          .map(names::get)
          .toList();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(table.name() + ": " + e.getMessage(), e);
    }
  }

  private Vectors vectors(InputTable table, List<String> coordinates) {
    Column key = table.column(idColumn());
    if (coordinates.isEmpty()) {
      throw new IllegalArgumentException(table.name() + " has no column but the id");
    }
    Column vector =
        coordinates.size() == 1 && table.type(coordinates.get(0)) instanceof ArrayType
            ? table.column(coordinates.get(0))
            : functions.array(
                coordinates.stream().map(name -> number(table, name)).toArray(Column[]::new));
    if (table.type(idColumn()).equals(DataTypes.StringType)) {
      refuseBadText(table, coordinates);
      key = key.cast(DataTypes.LongType);
    }
    if (hasOrigin()) {
      Column wrong = functions.size(vector).notEqual(origin.size());
      if (!table.rows().select(wrong.as("wrong")).limit(1).where("wrong").isEmpty()) {
        throw new IllegalArgumentException(
            "--origin has " + origin.size() + " numbers; give one for each coordinate");
      }
      vector =
          functions.zip_with(
              vector, functions.lit(origin.stream().mapToDouble(x -> x).toArray()), Column::minus);
    }
    return new Vectors(table.rows().select(key.as("id"), vector.as("vector")), "id", "vector");
  }

  private static Column number(InputTable table, String name) {
    DataType type = table.type(name);
    if (!(type instanceof NumericType || type.equals(DataTypes.StringType))) {
      throw new IllegalArgumentException(
          "%s: column '%s' holds %s; name columns of numbers, or one of arrays, with --columns"
              .formatted(table.name(), name, type.simpleString()));
    }
    return table.column(name).try_cast(DataTypes.DoubleType);
  }

  /** Has the executors describe a bad row, since Spark would retry and bury an exception. */
  private void refuseBadText(InputTable table, List<String> coordinates) {
    Column key = functions.coalesce(table.column(idColumn()), functions.lit(""));
    Column fault =
        functions
            .when(
                table.malformed().isNotNull(),
                functions.format_string(
                    "id %s does not have " + table.names().size() + " fields: %s",
                    key,
                    table.malformed()))
            .when(
                key.try_cast(DataTypes.LongType).isNull(),
                functions.format_string(
                    "the id '%s' is not a whole number in digits, or a part has another header",
                    key));
    for (String name : coordinates) {
      if (table.type(name).equals(DataTypes.StringType)) {
        fault =
            fault.when(
                number(table, name).isNull(),
                functions.format_string(
                    "id %s has '%s' in column '%s'; write a number such as 1.5, or leave the column out of --columns",
                    key,
                    functions.coalesce(table.column(name), functions.lit("")),
                    functions.lit(name)));
      }
    }
    for (Row bad :
        table.rows().select(fault.as("fault")).where("fault is not null").takeAsList(1)) {
      throw new IllegalArgumentException(table.name() + ": " + bad.getString(0));
    }
  }

  private String idColumn() {
    return id != null ? id : noHeader ? "1" : "id";
  }
}
