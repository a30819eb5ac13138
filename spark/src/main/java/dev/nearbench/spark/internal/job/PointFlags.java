package dev.nearbench.spark.internal.job;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.spark.Vectors;
import dev.nearbench.spark.internal.rdd.Datasets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  static final String DEFAULT_METRIC = "Default: haversine for latitude and longitude, else l2.";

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
          "The coordinates' columns, or one column of arrays. Default: x, y and z, or latitude and longitude, or else all but ids.")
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
      description =
          "Subtract this point and round to float32, which halves the coordinates' memory.")
  private List<Double> origin = List.of();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec = CommandSpec.create();

  /** The points of some tables, and the metric to measure them in. */
  record Tables(List<Vectors> points, Metric metric) {}

  /**
   * Reads some tables, which must all have the coordinates of the first.
   *
   * @param given the metric, if the user chose one. Otherwise the coordinates' names decide
   */
  Tables read(SparkSession session, List<String> names, Optional<Metric> given) throws IOException {
    List<InputTable> tables = new ArrayList<>();
    for (String name : names) {
      tables.add(open(session, name));
    }
    List<String> coordinates = latitudeFirst(coordinates(tables.get(0)));
    List<Vectors> points = new ArrayList<>();
    for (InputTable table : tables) {
      List<String> own = latitudeFirst(coordinates(table));
      boolean places =
          ColumnNames.latitudeAndLongitude(coordinates) && ColumnNames.latitudeAndLongitude(own);
      if (places) {
        ColumnNames.checkSameDirections(coordinates, own);
      } else if (!Set.copyOf(own).equals(Set.copyOf(coordinates))) {
        throw new IllegalArgumentException(
            "%s has the coordinates %s, but %s has %s; choose with --columns"
                .formatted(names.get(0), coordinates, table.name(), own));
      }
      points.add(vectors(table, places ? own : coordinates));
    }
    Metric metric = ColumnNames.metric(coordinates, given, !columns.isEmpty());
    MetricDefinition steps = MetricDefinition.of(metric);
    if (!origin.isEmpty()
        && !(steps.preparation() == MetricDefinition.Preparation.NONE
            && steps.score().isDistance())) {
      throw new IllegalArgumentException(
          "--origin is for l2, l1, linf and lP; leave it out with " + metric);
    }
    int count = coordinates.size();
    String shown =
        count > MAX_SHOWN
            ? count + " columns, from " + coordinates.get(0) + " to " + coordinates.get(count - 1)
            : String.join(", ", coordinates);
    spec.commandLine()
        .getErr()
        .println(
            "The coordinates are "
                + shown
                + (metric.equals(Metric.HAVERSINE) ? "; distances are haversine, in metres" : ""));
    return new Tables(points, metric);
  }

  private static List<String> latitudeFirst(List<String> names) {
    return ColumnNames.longitudeAndLatitude(names) ? List.of(names.get(1), names.get(0)) : names;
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
    if (!origin.isEmpty()) {
      vector = roundedAboutOrigin(table, vector);
    }
    return new Vectors(
        table.rows().select(key.as("id"), Datasets.withPrecisionByValues(vector, "vector")),
        "id",
        "vector");
  }

  private Column roundedAboutOrigin(InputTable table, Column vector) {
    Column wrong = functions.size(vector).notEqual(origin.size());
    if (!table.rows().select(wrong.as("wrong")).limit(1).where("wrong").isEmpty()) {
      throw new IllegalArgumentException(
          "--origin has " + origin.size() + " numbers; give one for each coordinate");
    }
    Column shift = functions.lit(origin.stream().mapToDouble(x -> x).toArray());
    return functions.zip_with(vector, shift, Column::minus).cast("array<float>");
  }

  private static Column number(InputTable table, String name) {
    DataType type = table.type(name);
    if (!(type instanceof NumericType || type.equals(DataTypes.StringType))) {
      throw new IllegalArgumentException(
          "%s: column '%s' holds %s; name columns of numbers, or one of arrays, with --columns"
              .formatted(table.name(), name, type.simpleString()));
    }
    // An array of both types holds doubles.
    return table
        .column(name)
        .try_cast(Datasets.fitsFloat32(type) ? DataTypes.FloatType : DataTypes.DoubleType);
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
