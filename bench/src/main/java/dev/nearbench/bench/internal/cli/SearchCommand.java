package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.PointFile;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.spatial.Dimensions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that searches one file's points for those of another, or of the same. */
abstract class SearchCommand extends PointsCommand {
  /** Building a tree costs about as much as this many queries by brute force. */
  private static final int LEAST_TREE_QUERIES = 1000;

  @Parameters(
      arity = "1..2",
      paramLabel = "DATA [QUERIES]",
      hideParamSyntax = true,
      description = "Delimited text, PLY, fvecs or ivecs.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "M",
      description = "l2 (default), l1, linf, cosine, or lP such as l3.")
  private @Nullable String metric;

  abstract Family family();

  /**
   * Searches, and returns what writes the result. With no queries, it joins the data with itself.
   */
  abstract ResultFile.Content search(
      Backend backend, Choice choice, Metric metric, Points data, Optional<Points> queries)
      throws IOException;

  final List<Path> files() {
    return files;
  }

  final Optional<Metric> givenMetric() {
    return Optional.ofNullable(metric).map(Metric::parse);
  }

  @Override
  public Integer call() throws IOException {
    Metric chosen = givenMetric().orElse(Metric.L2);
    checkOutput(files);
    List<Points> points = readAlike();
    Points data = points.get(0);
    int queries = points.get(points.size() - 1).size();
    Choice choice = choose(family(), byPromise(data, queries));
    ResultFile.Content csv;
    try (Backend backend =
        open(choice, "n=" + data.size() + " queries=" + queries + " dim=" + data.dim())) {
      csv = search(backend, choice, chosen, data, points.stream().skip(1).findFirst());
    }
    write(csv);
    return 0;
  }

  /** A tree prunes well only while the points far outnumber the corners of their space. */
  private static List<String> byPromise(Points data, int queries) {
    boolean tree =
        data.dim() <= Dimensions.KD_TREE.most()
            && data.size() >= 256 << data.dim()
            && queries >= LEAST_TREE_QUERIES;
    return tree
        ? List.of("kd-tree", "r-tree", "brute-force")
        : List.of("brute-force", "kd-tree", "r-tree");
  }

  private List<Points> readAlike() {
    List<PointFile> read = files.stream().map(this::read).toList();
    PointFile data = read.get(0);
    PointFile queries = read.get(read.size() - 1);
    if (queries.points().dim() != data.points().dim()) {
      throw new IllegalArgumentException(
          files.get(0)
              + " has "
              + data.points().dim()
              + " columns, but "
              + files.get(1)
              + " has "
              + queries.points().dim()
              + "; choose the coordinates with --columns");
    }
    if (!queries.names().equals(data.names())
        && Set.copyOf(queries.names()).equals(Set.copyOf(data.names()))) {
      throw new IllegalArgumentException(
          "the two files have their columns in different orders; name them with --columns");
    }
    return read.stream().map(PointFile::points).toList();
  }
}
