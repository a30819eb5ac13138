package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.kdtree.KdTreeType;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.rows.WidenedRows;
import dev.nearbench.io.internal.cli.MetricFlags;
import dev.nearbench.io.internal.read.AllowedIds;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.FileFormats;
import dev.nearbench.io.internal.write.ResultTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that searches one file's points for those of another, or of the same. */
abstract class SearchCommand extends PointsCommand {
  /** Building a tree costs about as much as this many queries by brute force. */
  private static final int MIN_TREE_QUERIES = 1000;

  /** A value takes up to 20 bytes in a result, and the index needs most of the heap. */
  private static final int HEAP_BYTES_PER_VALUE = 128;

  static final int MAX_ROWS_PER_QUERY = 1000;

  @Parameters(
      arity = "1..2",
      paramLabel = "DATA [QUERIES]",
      hideParamSyntax = true,
      description = FileFormats.SUMMARY)
  private List<Path> files = new ArrayList<>();

  @Mixin private MetricFlags metric = new MetricFlags();

  @Option(
      names = "--allow",
      paramLabel = "FILE",
      description = "Returns only these ids, one on each line.")
  private @Nullable Path allowed;

  @Option(
      names = "--label",
      paramLabel = "COLUMN",
      description = "Adds query_label and label, from the column of this name or number.")
  private String label = "";

  abstract Family family();

  /** Searches, and writes the result. With no queries, it joins the data with itself. */
  abstract void search(Backend backend, Choice choice, Dataset input, SearchOptions options)
      throws IOException;

  /** Returns the algorithm to use in place of a choice, now that the backend is known. */
  Choice revise(Choice choice, Backend backend, Dataset input, SearchOptions options) {
    return choice;
  }

  @Override
  final boolean sharesDevices() {
    return true;
  }

  /**
   * Returns the most neighbours, matches or queries' coordinates of one search. More are searched
   * and written in parts.
   */
  static int maxPartValues() {
    return Sizes.clamp(Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_VALUE, 1, 1 << 28);
  }

  /** Returns the size above which a result is taken for a mistake, which would fill the disk. */
  static long maxResultRows(int queries) {
    return Math.max(Checks.MAX_ARRAY, (long) MAX_ROWS_PER_QUERY * queries);
  }

  final List<Path> files() {
    return files;
  }

  final Optional<Metric> givenMetric() {
    return metric.given();
  }

  /** Returns every file that is read, none of which an output may replace. */
  final List<Path> inputs() {
    return Stream.concat(files.stream(), Stream.ofNullable(allowed)).toList();
  }

  @Override
  final Columns columns() {
    return super.columns().withLabel(label);
  }

  /**
   * Refuses, before any work is done, an output that cannot be written or cannot hold the labels.
   */
  final void checkFiles() throws IOException {
    checkOutput(inputs());
    if (!label.isEmpty() && !writesCsv()) {
      throw new IllegalArgumentException("--label adds text, so --out must be CSV");
    }
  }

  final SearchOptions options(Points data) {
    return allowed == null
        ? SearchOptions.defaults()
        : SearchOptions.defaults()
            .withAllowed(AllowedIds.read(allowed, SourcePoints.metadataOf(data), data.size()));
  }

  final ResultTable.Sources sources(Points data, Optional<Points> queries) {
    return new ResultTable.Sources(
        SourcePoints.metadataOf(queries.orElse(data)),
        SourcePoints.metadataOf(data),
        !label.isEmpty(),
        Optional.empty());
  }

  /**
   * Returns the data to index: in float64 if the queries are, so that an exact index is built once.
   */
  static Points indexed(Dataset input, boolean exact) {
    Points data = input.data().annotated();
    return exact
            && !SourcePoints.isFloat64(data)
            && input.queries().filter(SourcePoints::isFloat64).isPresent()
        ? new SourcePoints(new WidenedRows(SourcePoints.rowsOf(data)), input.data().metadata())
        : data;
  }

  @Override
  public Integer call() throws IOException {
    checkFiles();
    // A mistake in the flags is named before a long file is read.
    choose(family(), preferredAlgorithms(false));
    Dataset input = load(files.get(0), files.stream().skip(1).findFirst(), givenMetric());
    Points data = input.data().points();
    Checks.refuse(Float64Metric.unsupportedReason(input.metric(), data.dim()));
    SearchOptions options = options(input.data().annotated());
    int queries = input.queries().orElse(data).size();
    // A tree prunes well only while n is far above 2^dim.
    Choice choice =
        choose(
            family(),
            preferredAlgorithms(
                IndexCatalog.unsupportedReason(KdTreeType.INSTANCE, data.dim(), input.metric())
                        .isEmpty()
                    && data.size() >= 256 << data.dim()
                    && queries >= MIN_TREE_QUERIES));
    try (Backend backend = openQuietly(choice, UnaryOperator.identity())) {
      Choice revised = revise(choice, backend, input, options);
      announce(
          revised,
          backend,
          "n="
              + data.size()
              + " queries="
              + queries
              + " dim="
              + data.dim()
              + " metric="
              + input.metric());
      search(backend, revised, input, options);
    }
    return 0;
  }

  private static List<String> preferredAlgorithms(boolean tree) {
    return tree
        ? List.of("kd-tree", "r-tree", "brute-force")
        : List.of("brute-force", "kd-tree", "r-tree");
  }
}
