package dev.nearbench.internal.catalog;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.bruteforce.BruteForceType;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.kdtree.KdTreeType;
import dev.nearbench.internal.permutation.PermutationType;
import dev.nearbench.internal.rtree.RTreeType;
import dev.nearbench.internal.shifted.ShiftedSortType;
import dev.nearbench.internal.text.Spelling;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Every kind of index, in the order in which {@code nearbench algorithms} shows them. */
public final class IndexCatalog {
  public static final List<IndexType> ALL =
      List.of(
          BruteForceType.FILTER,
          BruteForceType.MERGE,
          KdTreeType.INSTANCE,
          RTreeType.INSTANCE,
          ShiftedSortType.INSTANCE,
          PermutationType.INSTANCE,
          IvfType.INSTANCE,
          GraphType.INSTANCE);

  private IndexCatalog() {}

  /** Returns the index of a name, or says which names there are. */
  public static IndexType named(String name) {
    return ALL.stream()
        .filter(type -> type.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> Spelling.unknown("index", name, ALL.stream().map(IndexType::name).toList()));
  }

  /** Returns why an index refuses a dimension or a metric, and names one that takes them. */
  public static Optional<String> unsupportedReason(IndexType type, int dim, Metric metric) {
    Optional<String> undefined = Float64Metric.unsupportedReason(metric, dim);
    if (undefined.isPresent() || supports(type, dim, metric)) {
      return undefined;
    }
    int searched = new Float64Metric(metric, dim).engineDim();
    String fault =
        type.serves(metric)
            ? " takes "
                + type.dimensions()
                + ", but the data has "
                + dim
                + (searched == dim ? "" : ", which " + metric + " makes " + searched)
            : " does not serve the metric " + metric;
    IndexType instead =
        supports(KdTreeType.INSTANCE, dim, metric) ? KdTreeType.INSTANCE : BruteForceType.FILTER;
    return Optional.of(type.name() + fault + "; use " + instead.name());
  }

  public static void check(IndexType type, int dim, Metric metric) {
    Checks.refuse(unsupportedReason(type, dim, metric));
  }

  /** Returns the kind of index that a file holds. */
  public static IndexType typeOf(Path file, IndexFile content) {
    String name = content.recipe().index();
    if (ALL.stream().noneMatch(type -> type.name().equals(name))) {
      throw new IllegalArgumentException(
          file + " holds the index '" + name + "', which needs a later release");
    }
    return named(name);
  }

  /** Restores the index that was read from a file. */
  public static KnnIndex open(Backend backend, Path file, IndexFile content) {
    IndexType type = typeOf(file, content);
    try {
      return type.open(backend, content);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + " cannot be opened: " + e.getMessage(), e);
    }
  }

  private static boolean supports(IndexType type, int dim, Metric metric) {
    return type.dimensions().contains(new Float64Metric(metric, dim).engineDim())
        && type.serves(metric);
  }
}
