package dev.nearbench.spark.internal.job;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.io.internal.cli.ColumnFlags;
import dev.nearbench.io.internal.read.ColumnRules;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.spark.Vectors;
import dev.nearbench.spark.internal.rdd.Datasets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import picocli.CommandLine.Mixin;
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

  @Mixin private ColumnFlags columnFlags = new ColumnFlags();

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
    Columns columns = columnFlags.columns();
    InputTable data = tables.get(0);
    List<Integer> positions = coordinates(data, columns);
    List<String> coordinates = data.namesAt(positions);
    List<Vectors> points = new ArrayList<>(List.of(vectors(data, positions)));
    for (InputTable queries : tables.subList(1, tables.size())) {
      // Without a header the names are only numbers, which a wider table would have too.
      List<Integer> own =
          coordinates(queries, columns.forQueries(noHeader() ? List.of() : coordinates));
      checkSameCoordinates(data.name(), coordinates, queries.name(), queries.namesAt(own));
      points.add(vectors(queries, own));
    }
    Metric metric = ColumnNames.metric(coordinates, given, !columns.choice().isEmpty());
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

  private static void checkSameCoordinates(
      String data, List<String> ofData, String queries, List<String> ofQueries) {
    if (ColumnNames.latitudeAndLongitude(ofData) && ColumnNames.latitudeAndLongitude(ofQueries)) {
      ColumnNames.checkSameDirections(ofData, ofQueries);
    } else if (ofData.size() != ofQueries.size()
        || !IntStream.range(0, ofData.size())
            .allMatch(i -> ofData.get(i).equalsIgnoreCase(ofQueries.get(i)))) {
      throw new IllegalArgumentException(
          "%s has the coordinates %s, but %s has %s; name them alike, or choose with --columns"
              .formatted(data, ofData, queries, ofQueries));
    }
  }

  private InputTable open(SparkSession session, String name) throws IOException {
    TableFiles files = TableFiles.find(name, session.sparkContext().hadoopConfiguration());
    return files
        .textName()
        .map(text -> delimiter == null ? TableFiles.usualDelimiter(text) : delimiter)
        .map(between -> InputTable.csv(session, name, files, between, noHeader()))
        .orElseGet(() -> InputTable.parquet(session, name, files));
  }

  /**
   * Returns the positions of the coordinates, latitude first. By default {@link ColumnRules}
   * chooses among all columns but ids and the unnamed row numbers of pandas or R. Columns named as
   * axes do not win over one of arrays.
   */
  private List<Integer> coordinates(InputTable table, Columns columns) {
    List<String> names = table.names();
    int key = table.position(idColumn());
    List<Integer> candidates =
        IntStream.range(0, names.size())
            .filter(i -> i != key && !names.get(i).isEmpty() && !ColumnNames.isId(names.get(i)))
            .boxed()
            .toList();
    if (columns.choice().isEmpty()
        && candidates.stream().anyMatch(i -> table.type(i) instanceof ArrayType)) {
      return candidates;
    }
    try {
      List<Integer> chosen = ColumnRules.select(columns, names, candidates);
      return ColumnNames.longitudeAndLatitude(table.namesAt(chosen))
          ? List.of(chosen.get(1), chosen.get(0))
          : chosen;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(table.name() + ": " + e.getMessage(), e);
    }
  }

  private Vectors vectors(InputTable table, List<Integer> coordinates) {
    int idPosition = table.position(idColumn());
    Column key = table.column(idPosition);
    if (coordinates.isEmpty()) {
      throw new IllegalArgumentException(table.name() + " has no column but the id");
    }
    Column vector =
        coordinates.size() == 1 && table.type(coordinates.get(0)) instanceof ArrayType
            ? table.column(coordinates.get(0))
            : functions.array(
                coordinates.stream()
                    .map(position -> number(table, position))
                    .toArray(Column[]::new));
    if (table.type(idPosition).equals(DataTypes.StringType)) {
      refuseBadText(table, idPosition, coordinates);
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

  private static Column number(InputTable table, int position) {
    DataType type = table.type(position);
    if (!(type instanceof NumericType || type.equals(DataTypes.StringType))) {
      throw new IllegalArgumentException(
          "%s: column '%s' holds %s; name columns of numbers, or one of arrays, with --columns"
              .formatted(table.name(), table.names().get(position), type.simpleString()));
    }
    // An array of both types holds doubles.
    return table
        .column(position)
        .try_cast(Datasets.fitsFloat32(type) ? DataTypes.FloatType : DataTypes.DoubleType);
  }

  /** Has the executors describe a bad row, since Spark would retry and bury an exception. */
  private static void refuseBadText(InputTable table, int idPosition, List<Integer> coordinates) {
    Column key = functions.coalesce(table.column(idPosition), functions.lit(""));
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
    for (int position : coordinates) {
      if (table.type(position).equals(DataTypes.StringType)) {
        fault =
            fault.when(
                number(table, position).isNull(),
                functions.format_string(
                    "id %s has '%s' in column '%s'; write a number such as 1.5, or leave the column out of --columns",
                    key,
                    functions.coalesce(table.column(position), functions.lit("")),
                    functions.lit(table.names().get(position))));
      }
    }
    for (Row bad :
        table.rows().select(fault.as("fault")).where("fault is not null").takeAsList(1)) {
      throw new IllegalArgumentException(table.name() + ": " + bad.getString(0));
    }
  }

  private String idColumn() {
    return id != null ? id : noHeader() ? "1" : "id";
  }

  private boolean noHeader() {
    return columnFlags.columns().header() == Columns.Header.ABSENT;
  }
}
