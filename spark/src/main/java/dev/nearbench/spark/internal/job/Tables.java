package dev.nearbench.spark.internal.job;

import dev.nearbench.spark.Vectors;
import dev.nearbench.spark.internal.rdd.Datasets;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the commands read points and write results. A name says whether a table is CSV. */
final class Tables {
  static final String FORMATS =
      "A file or a folder: CSV if its name has .csv, .tsv or .txt, and else Parquet.";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the result, in CSV or Parquet by its name.")
  private String out = "";

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "The column of whole-number ids. Default: id, or 1 with no header.")
  private @Nullable String id;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description = "The coordinates' columns, or one column of arrays. Default: all but the id.")
  private List<String> columns = List.of();

  @Option(
      names = "--no-header",
      description = "The CSV has no header; its columns are called 1, 2 and so on.")
  private boolean headless;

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

  /** Returns a session in which a bad row is refused, and no result is in the way. */
  SparkSession open() throws IOException {
    SparkSession session = SparkSession.builder().appName("nearbench").getOrCreate();
    // Otherwise a row with too few or too many fields would pass.
    session.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
    org.apache.hadoop.fs.Path folder = new org.apache.hadoop.fs.Path(out);
    if (folder.getFileSystem(session.sparkContext().hadoopConfiguration()).exists(folder)) {
      throw new IllegalArgumentException(out + " exists; give --out a new folder");
    }
    return session;
  }

  /** Returns the columns of the coordinates, which a second table must have too. */
  List<String> coordinates(Dataset<Row> table) {
    return columns.isEmpty()
        ? Stream.of(table.columns()).filter(name -> !name.equals(idColumn())).toList()
        : columns;
  }

  Dataset<Row> read(SparkSession session, String path) {
    if (!isText(path)) {
      return session.read().parquet(path);
    }
    Dataset<Row> table =
        session
            .read()
            .option("header", !headless)
            .option("sep", delimiter == null ? usualDelimiter(path) : delimiter)
            .option("escape", "\"")
            .option("ignoreLeadingWhiteSpace", true)
            .option("ignoreTrailingWhiteSpace", true)
            .option("enforceSchema", false)
            .option("mode", "FAILFAST")
            .csv(path);
    return headless
        ? table.toDF(
            IntStream.rangeClosed(1, table.columns().length)
                .mapToObj(Integer::toString)
                .toArray(String[]::new))
        : table;
  }

  /** Text that is no number becomes null, which is then refused with the row's id. */
  Vectors vectors(Dataset<Row> table, List<String> coordinates) {
    Column key = Datasets.column(idColumn());
    boolean textual = Datasets.typeOf(table, idColumn()).equals(DataTypes.StringType);
    List<DataType> types = coordinates.stream().map(name -> Datasets.typeOf(table, name)).toList();
    Column vector =
        types.size() == 1 && types.get(0) instanceof ArrayType
            ? Datasets.column(coordinates.get(0))
            : functions.array(
                coordinates.stream()
                    .map(name -> Datasets.column(name).try_cast(DataTypes.DoubleType))
                    .toArray(Column[]::new));
    if (!origin.isEmpty()) {
      Column wrong = functions.size(vector).notEqual(origin.size());
      if (!table.select(wrong.as("wrong")).limit(1).where("wrong").isEmpty()) {
        throw new IllegalArgumentException(
            "--origin has " + origin.size() + " numbers; give one for each coordinate");
      }
      vector =
          functions.zip_with(
              vector, functions.lit(origin.stream().mapToDouble(x -> x).toArray()), Column::minus);
    }
    return new Vectors(
        table.select(
            (textual ? key.try_cast(DataTypes.LongType) : key).as("id"), vector.as("vector")),
        "id",
        "vector");
  }

  void write(Dataset<Row> result) {
    if (isText(out)) {
      result.write().option("header", true).option("sep", usualDelimiter(out)).csv(out);
    } else {
      result.write().parquet(out);
    }
  }

  private String idColumn() {
    return id != null ? id : headless ? "1" : "id";
  }

  private static boolean isText(String path) {
    return path.matches("(?i).*\\.(csv|tsv|txt)(\\.gz|\\.bz2)?/*");
  }

  private static String usualDelimiter(String path) {
    return path.matches("(?i).*\\.tsv[^/]*/*") ? "\t" : ",";
  }
}
