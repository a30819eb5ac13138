package dev.nearbench.io.internal.read;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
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
    if (ReadContext.isPipe(file) && givenQueries.equals(Optional.of(file))) {
      throw new IllegalArgumentException(
          file + " can be read only once; leave out QUERIES to join the data with itself");
    }
    ReadContext context = new ReadContext(file, columns, notes);
    PointFile data = PointFile.read(context, Hdf5File.DATA);
    QueryMatcher matcher = QueryMatcher.of(context, data);
    Optional<PointFile> queries = queriesFile.map(path -> matcher.read(path, columns, notes));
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
    return QueryMatcher.of(dataName, data).read(file, columns, notes).annotated();
  }
}
