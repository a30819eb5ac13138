package dev.nearbench.conformance.internal;

import dev.nearbench.Backend;
import dev.nearbench.Variant;
import dev.nearbench.conformance.internal.dynamic.KeyIndexCases;
import dev.nearbench.conformance.internal.float64.Float64PeaksCases;
import dev.nearbench.conformance.internal.graph.GraphCases;
import dev.nearbench.conformance.internal.ivf.IvfCases;
import dev.nearbench.conformance.internal.kmeans.KMeansCases;
import dev.nearbench.conformance.internal.knn.BruteForceCases;
import dev.nearbench.conformance.internal.knn.KnnCases;
import dev.nearbench.conformance.internal.peaks.PeaksCases;
import dev.nearbench.conformance.internal.permutation.PermutationCases;
import dev.nearbench.conformance.internal.primitives.Primitive;
import dev.nearbench.conformance.internal.range.RadiusCases;
import dev.nearbench.conformance.internal.range.WindowCases;
import dev.nearbench.conformance.internal.shards.ShardCases;
import dev.nearbench.conformance.internal.shifted.ShiftedCases;
import dev.nearbench.conformance.internal.sort.SortCases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every case for every algorithm. */
public final class ConformanceSuite {
  private ConformanceSuite() {}

  /** Returns the cases; {@code full} adds larger sizes and more shapes, which suit a GPU. */
  public static List<ConformanceCase> cases(boolean full) {
    Stream<List<ConformanceCase>> indexes =
        IndexCatalog.ALL.stream().flatMap(type -> casesOf(type, full));
    Stream<List<ConformanceCase>> others =
        Stream.of(
            BruteForceCases.all(full),
            WindowCases.all(full),
            ShiftedCases.all(full),
            PermutationCases.all(full),
            IvfCases.all(full),
            GraphCases.all(full),
            ShardCases.all(full),
            KMeansCases.all(full),
            PeaksCases.all(full),
            Float64PeaksCases.all(full),
            Primitive.cases(full),
            new SortCases("radix-sort", Backend::radixSort, true).all(full),
            new SortCases("merge-sort", Backend::mergeSort, true).all(full),
            new SortCases("quicksort", Backend::quicksort, false).all(full),
            new SortCases(
                    "quicksort, published",
                    (backend, keys) -> backend.quicksort(keys, Variant.PUBLISHED),
                    false)
                .all(full),
            new KeyIndexCases("search-array", Backend::searchArray).all(full),
            new KeyIndexCases("search-tree", Backend::searchTree).all(full));
    return Stream.of(
            Stream.of(SmokeCases.all(), ResultCases.all(), InterruptCases.all()), indexes, others)
        .flatMap(some -> some)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the cases for an index's kNN and radius search, in each variant that it has. */
  private static Stream<List<ConformanceCase>> casesOf(IndexType type, boolean full) {
    List<List<ConformanceCase>> cases = new ArrayList<>();
    variants(type.buildParameters())
        .forEach((suffix, params) -> cases.add(KnnCases.of(type, params, suffix, full)));
    type.radiusSearch()
        .ifPresent(
            radius ->
                variants(radius.buildParameters())
                    .forEach(
                        (suffix, params) ->
                            cases.add(
                                new RadiusCases(type, params).all("-radius" + suffix, full))));
    return cases.stream();
  }

  /** Returns the parameters of each variant, under the suffix of its cases' names. */
  private static Map<String, Map<String, String>> variants(List<Parameter> parameters) {
    Map<String, Map<String, String>> variants = new TreeMap<>(Map.of("", Map.of()));
    if (parameters.contains(Parameter.VARIANT)) {
      variants.put(", published", Map.of(Parameter.VARIANT.name(), "published"));
    }
    return variants;
  }
}
