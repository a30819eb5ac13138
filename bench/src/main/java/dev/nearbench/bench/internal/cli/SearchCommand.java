package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.kdtree.KdTreeType;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.FileFormats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that searches one file's points for those of another, or of the same. */
abstract class SearchCommand extends PointsCommand {
  /** Building a tree costs about as much as this many queries by brute force. */
  private static final int MIN_TREE_QUERIES = 1000;

  @Parameters(
      arity = "1..2",
      paramLabel = "DATA [QUERIES]",
      hideParamSyntax = true,
      description = FileFormats.SUMMARY)
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "l2 (default, or an HDF5 file's own), l1, linf, cosine, ip (for knn), or lP such as l3.")
  private @Nullable String metric;

  abstract Family family();

  /** Searches, and writes the result. With no queries, it joins the data with itself. */
  abstract void search(Backend backend, Choice choice, Dataset input) throws IOException;

  final List<Path> files() {
    return files;
  }

  final Optional<Metric> givenMetric() {
    return Optional.ofNullable(metric).map(Metric::parse);
  }

  @Override
  public Integer call() throws IOException {
    checkOutput(files);
    // A mistake in the flags is named before a long file is read.
    choose(family(), preferredAlgorithms(false));
    Dataset input = load(files.get(0), files.stream().skip(1).findFirst(), givenMetric());
    Points data = input.data().points();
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
    try (Backend backend =
        open(
            choice,
            "n="
                + data.size()
                + " queries="
                + queries
                + " dim="
                + data.dim()
                + " metric="
                + input.metric())) {
      search(backend, choice, input);
    }
    return 0;
  }

  private static List<String> preferredAlgorithms(boolean tree) {
    return tree
        ? List.of("kd-tree", "r-tree", "brute-force")
        : List.of("brute-force", "kd-tree", "r-tree");
  }
}
