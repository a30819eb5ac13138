package dev.nearbench.io.internal.read;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.ColumnNames;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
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
    /**
     * Returns the truth for the queries and points that were not left out, as deep as it still is
     * for all.
     */
    Optional<Truth> among(RowMetadata points, RowMetadata queries, int count) {
      int[][] all = rows();
      List<int[]> kept =
          IntStream.range(0, count)
              .mapToObj(
                  query ->
                      IntStream.of(all[queries.fileRow(query)])
                          .map(points::pointAt)
                          .filter(id -> id >= 0)
                          .toArray())
              .toList();
      int least = kept.stream().mapToInt(row -> row.length).min().orElse(depth);
      return least == 0
          ? Optional.empty()
          : Optional.of(
              new Truth(
                  kept.stream().flatMapToInt(row -> Arrays.stream(row, 0, least)).toArray(),
                  least));
    }

    public int[][] rows() {
      return IntStream.range(0, ids.length / depth)
          .mapToObj(query -> Arrays.copyOfRange(ids, query * depth, (query + 1) * depth))
          .toArray(int[][]::new);
    }
  }

  /**
   * Reads the files. An ann-benchmarks file supplies the default queries and metric; for others the
   * names of the columns do.
   */
  public static Dataset load(
      Path file,
      Optional<Path> givenQueries,
      Columns columns,
      Optional<Metric> given,
      Consumer<String> notes) {
    Optional<Hdf5File> benchmark = Hdf5File.describe(file);
    Optional<Metric> known = given.or(() -> benchmark.map(Hdf5File::metric));
    Optional<Path> queriesFile =
        givenQueries.or(() -> benchmark.filter(Hdf5File::hasQueries).map(own -> file));
    if (ReadContext.isPipe(file) && givenQueries.equals(Optional.of(file))) {
      throw new IllegalArgumentException(
          file + " can be read only once; leave out QUERIES to join the data with itself");
    }
    ReadContext context = new ReadContext(file, columns, notes);
    boolean angular = known.equals(Optional.of(Metric.COSINE));
    PointFile data = present(file, PointFile.read(context, Hdf5File.DATA), angular, notes);
    Metric metric = metricFor(data, columns, known);
    QueryMatcher matcher = QueryMatcher.of(context, data);
    Optional<PointFile> queries =
        queriesFile.map(path -> present(path, matcher.read(path, columns, notes), angular, notes));
    return new Dataset(
        data,
        queries.map(PointFile::annotated),
        metric,
        queries.flatMap(
            own ->
                benchmark
                    .filter(unused -> givenQueries.isEmpty() && columns.choice().isEmpty())
                    .flatMap(each -> each.truth(metric, rows(data), rows(own)))
                    .flatMap(
                        truth ->
                            truth.among(data.metadata(), own.metadata(), own.points().size()))));
  }

  /**
   * Returns the rows and the dimension of the data in an ann-benchmarks file, without reading it.
   */
  public static List<Integer> benchmarkShape(Path file) {
    return Hdf5File.shape(file);
  }

  /**
   * Returns these files with the ground truth from another: for each query, the rows of its nearest
   * points.
   */
  public Dataset withTruth(Path file) {
    RowMetadata asked =
        SourcePoints.metadataOf(
            queries.orElseThrow(
                () ->
                    new IllegalArgumentException(
                        file + " needs the queries that it answers; give --query-file")));
    int count = queries.get().size();
    return new Dataset(
        data,
        queries,
        metric,
        TruthFile.read(file, rows(data), asked.fileRow(count))
            .among(data.metadata(), asked, count));
  }

  /** Reads data alone, for a caller who chooses the metric later. */
  public static Points data(Path file, Columns columns) {
    return present(file, PointFile.read(file, columns), isAngular(file), note -> {}).annotated();
  }

  /** Returns the given metric or the names' own, and refuses names that contradict it. */
  public static Metric metricFor(PointFile data, Columns columns, Optional<Metric> given) {
    return ColumnNames.metric(data.names(), given, !columns.choice().isEmpty());
  }

  /**
   * Reads queries for data that is in memory already.
   *
   * @param metric the search's, if it is known
   */
  public static Points queries(
      Path file,
      String dataName,
      Points data,
      Columns columns,
      Optional<Metric> metric,
      Consumer<String> notes) {
    boolean angular = metric.map(Metric.COSINE::equals).orElseGet(() -> isAngular(file));
    return present(file, QueryMatcher.of(dataName, data).read(file, columns, notes), angular, notes)
        .annotated();
  }

  private static boolean isAngular(Path file) {
    return Hdf5File.describe(file).filter(Hdf5File::isAngular).isPresent();
  }

  /**
   * In a benchmark file that is searched by angle, a zero vector marks an item with no embedding.
   */
  private static PointFile present(
      Path file, PointFile read, boolean angular, Consumer<String> notes) {
    if (!angular || Hdf5File.describe(file).isEmpty()) {
      return read;
    }
    RowSource rows = SourcePoints.of(read.points()).sharedRows();
    BitSet zero = new BitSet();
    IntStream.range(0, rows.count())
        .filter(
            row ->
                DoubleStream.of(rows.select(new int[] {row}).doubles())
                    .allMatch(value -> value == 0))
        .forEach(zero::set);
    PointFile kept = read.without(zero);
    if (!zero.isEmpty()) {
      notes.accept(file + ": " + kept.describeLeftOut("are zero vectors"));
    }
    return kept;
  }

  private static int rows(PointFile file) {
    return file.metadata().fileRow(file.points().size());
  }
}
