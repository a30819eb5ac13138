package dev.nearbench.io.internal.read;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A user's data and queries, in the same columns.
 *
 * @param truth the published neighbours of the file's own queries in this metric
 */
public record Dataset(
    PointFile data, Optional<Points> queries, Metric metric, Optional<Truth> truth) {
  /** The ids of each query's nearest points, {@code depth} to a query. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Truth(int[] ids, int depth) {
    public int[][] rows() {
      return IntStream.range(0, ids.length / depth)
          .mapToObj(query -> Arrays.copyOfRange(ids, query * depth, (query + 1) * depth))
          .toArray(int[][]::new);
    }
  }

  /** Reads the files. An ann-benchmarks file supplies the default queries and metric. */
  public static Dataset load(
      Path file,
      Optional<Path> givenQueries,
      Columns columns,
      Optional<Metric> given,
      Consumer<String> notes) {
    Optional<Hdf5File> benchmark = Hdf5File.describe(file);
    Metric metric = given.orElseGet(() -> benchmark.map(Hdf5File::metric).orElse(Metric.L2));
    Optional<Path> queriesFile =
        givenQueries.or(() -> benchmark.filter(Hdf5File::hasQueries).map(own -> file));
    PointFile data = PointFile.read(new ReadContext(file, columns, notes), Hdf5File.DATA);
    if (data.names().isEmpty() && data.startsWithNumbering()) {
      notes.accept(file + ": its first point is 0, 1, ..; if that is a header, start it with #");
    }
    Shape shape = new Shape(file.toString(), data.points().dim(), data.names());
    Optional<PointFile> queries = queriesFile.map(path -> queries(path, shape, columns, notes));
    int size = data.points().size();
    return new Dataset(
        data,
        queries.map(PointFile::points),
        metric,
        queries.flatMap(
            own ->
                benchmark
                    .filter(unused -> givenQueries.isEmpty() && columns.choice().isEmpty())
                    .flatMap(each -> each.truth(metric, size, own.points().size()))));
  }

  /** Reads queries for data that is in memory already. */
  public static Points queries(
      Path file, String dataName, Points data, Columns columns, Consumer<String> notes) {
    Shape shape = new Shape(dataName, data.dim(), SourcePoints.metadataOf(data).names());
    return queries(file, shape, columns, notes).annotated();
  }

  /** The data that queries must fit. */
  private record Shape(String file, int dim, List<String> names) {}

  /** Reads queries. Where both files name their columns, they are matched by name. */
  private static PointFile queries(Path file, Shape data, Columns columns, Consumer<String> notes) {
    PointFile queries =
        PointFile.read(
            new ReadContext(file, columns.preferring(data.names()), notes), Hdf5File.QUERIES);
    if (queries.points().dim() != data.dim()) {
      throw new IllegalArgumentException(
          data.file()
              + " has "
              + data.dim()
              + " columns, but "
              + file
              + " has "
              + queries.points().dim()
              + "; choose the coordinates with --columns");
    }
    Function<List<String>, List<String>> folded =
        names -> names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    List<String> ours = folded.apply(queries.names());
    List<String> theirs = folded.apply(data.names());
    if (!ours.equals(theirs)
        && !theirs.isEmpty()
        && IntStream.range(0, ours.size())
            .anyMatch(i -> theirs.contains(ours.get(i)) && !theirs.get(i).equals(ours.get(i)))) {
      throw new IllegalArgumentException(
          "the two files have their columns in different orders; name them with --columns");
    }
    return queries;
  }
}
