package dev.nearbench.io;

import dev.nearbench.Clusters;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PairDistances;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.DistanceRows;
import dev.nearbench.io.internal.read.PointFile;
import dev.nearbench.io.internal.write.PointWriter;
import dev.nearbench.io.internal.write.ResultFile;
import dev.nearbench.io.internal.write.ResultTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Reads and writes the files of the {@code nearbench} commands. The end of a file's name gives its
 * format. A file that is missing, malformed or ambiguous is refused with an {@link
 * IllegalArgumentException} that names it and the cause. A written file replaces an older one only
 * once it is whole.
 */
public final class PointFiles {

  private PointFiles() {}

  /** Returns {@link #read(Path, ReadOptions)} with the default options. */
  public static Points read(Path file) throws IOException {
    return read(file, ReadOptions.defaults());
  }

  /**
   * Reads points; from an ann-benchmarks file, its training set. Decimal text and float64 values
   * stay float64. Rows that the format marks as absent are left out: see {@link #rowNumbers}. A
   * large binary file is read in place, and must not be written to while its points, or an index
   * that streams them, are in use.
   */
  public static Points read(Path file, ReadOptions options) throws IOException {
    return checked(() -> Dataset.data(file, options.columns()));
  }

  /**
   * Returns the metric that the commands take for points read from a file: haversine if their
   * columns are named as latitude and longitude, and otherwise L2.
   *
   * @throws IllegalArgumentException if those names say that they are in radians
   */
  public static Metric defaultMetric(Points points) {
    return ColumnNames.metric(SourcePoints.metadataOf(points).names(), Optional.empty(), false);
  }

  /** Returns the row in its file, from 0, of each point that was read. Absent rows leave gaps. */
  public static int[] rowNumbers(Points points) {
    return IntStream.range(0, points.size())
        .map(SourcePoints.metadataOf(points)::fileRow)
        .toArray();
  }

  /** Returns {@link #readQueries(Path, Points, ReadOptions)} with the default options. */
  public static Points readQueries(Path file, Points data) throws IOException {
    return readQueries(file, data, ReadOptions.defaults());
  }

  /**
   * Reads queries for some data; from an ann-benchmarks file, its test set. Where both files name
   * their columns, they are matched by name.
   */
  public static Points readQueries(Path file, Points data, ReadOptions options) throws IOException {

    return checked(
        () ->
            Dataset.queries(
                file, "the data", data, options.columns(), Optional.empty(), note -> {}));
  }

  /**
   * Reads the true neighbours that an ann-benchmarks file gives for each of its queries, if it has
   * any.
   */
  public static Optional<int[][]> readTrueNeighbors(Path file) throws IOException {
    return checked(
        () ->
            Dataset.load(file, Optional.empty(), new Columns(""), Optional.empty(), note -> {})
                .truth()
                .map(Dataset.Truth::rows));
  }

  /** Reads rows of {@code i j distance} with ids from 1, as {@code cluster --distances} does. */
  public static PairDistances readDistances(Path file) throws IOException {
    return checked(
        () -> DistanceRows.of(file, PointFile.read(file, new Columns("").forPairs()).points()));
  }

  /**
   * Writes points, rounded to float32, as {@code .npy}, {@code .fvecs}, {@code .fbin} or {@code
   * .csv}.
   */
  public static void write(Path file, Points points) throws IOException {
    PointWriter.write(Map.of(file, SourcePoints.rowsOf(points)));
  }

  /** Writes neighbours as CSV, or their ids as {@code .npy} or {@code .ivecs}. */
  public static void write(Path file, Neighbors found) throws IOException {
    write(file, ResultTable.of(found, ResultTable.Sources.NONE));
  }

  /** Writes matches as CSV or {@code .npy}, or their ids as {@code .ivecs}. */
  public static void write(Path file, Matches found) throws IOException {
    write(file, ResultTable.of(found, ResultTable.Sources.NONE));
  }

  /**
   * Writes each point's cluster, halo, rho and delta as CSV or {@code .npy}, or its cluster as
   * {@code .ivecs}.
   */
  public static void write(Path file, DensityPeaks graph, Clusters found) throws IOException {
    write(file, ResultTable.of(found, graph.rho(), graph.delta(), RowMetadata.NONE));
  }

  private static void write(Path file, ResultTable table) throws IOException {
    ResultFile.checkAnswerFormat("the file", file);
    ResultFile.write(Map.of(file, table));
  }

  /** Writes the distances of neighbours as {@code .npy} or {@code .fvecs}. */
  public static void writeDistances(Path file, Neighbors found) throws IOException {
    ResultFile.checkDistancesFormat("the distances", file);
    ResultFile.write(Map.of(file, ResultTable.distances(found, ResultTable.Sources.NONE)));
  }

  private static <T> T checked(Supplier<T> read) throws IOException {
    try {
      return read.get();
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }
}
