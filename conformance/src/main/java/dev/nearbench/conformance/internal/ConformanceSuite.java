package dev.nearbench.conformance.internal;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.Variant;
import dev.nearbench.conformance.internal.dynamic.IndexCases;
import dev.nearbench.conformance.internal.knn.KnnCases;
import dev.nearbench.conformance.internal.peaks.PeaksCases;
import dev.nearbench.conformance.internal.permutation.PermutationCases;
import dev.nearbench.conformance.internal.primitives.Primitive;
import dev.nearbench.conformance.internal.range.RadiusCases;
import dev.nearbench.conformance.internal.range.WindowCases;
import dev.nearbench.conformance.internal.shifted.ShiftedCases;
import dev.nearbench.conformance.internal.sort.SortCases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.spatial.Dimensions;
import java.util.List;
import java.util.stream.Stream;

/** Every case for every algorithm. */
public final class ConformanceSuite {
  private ConformanceSuite() {}

  /** Returns the cases; {@code full} adds larger sizes and more shapes, which suit a GPU. */
  public static List<ConformanceCase> cases(boolean full) {
    return Stream.of(
            SmokeCases.all(),
            ResultCases.all(),
            InterruptCases.all(),
            KnnCases.of("brute-force", Dimensions.ANY, Backend::bruteForce, full),
            KnnCases.of("brute-force-merge", Dimensions.ANY, Backend::bruteForceMerge, full),
            new RadiusCases(Dimensions.ANY, Backend::bruteForceRadius)
                .all("brute-force-radius", full),
            trees(Variant.TUNED, "", full),
            trees(Variant.PUBLISHED, ", published", full),
            new RadiusCases(Dimensions.R_TREE, rTree(Variant.TUNED)::build)
                .all("r-tree, radius", full),
            WindowCases.all(full),
            ShiftedCases.all(full),
            PeaksCases.all(full),
            PermutationCases.all(full),
            Primitive.cases(full),
            new SortCases("radix-sort", Backend::radixSort, true).all(full),
            new SortCases("merge-sort", Backend::mergeSort, true).all(full),
            new SortCases("quicksort", Backend::quicksort, false).all(full),
            new SortCases(
                    "quicksort, published",
                    (backend, keys) -> backend.quicksort(keys, Variant.PUBLISHED),
                    false)
                .all(full),
            new IndexCases("search-array", Backend::searchArray).all(full),
            new IndexCases("search-tree", Backend::searchTree).all(full))
        .flatMap(List::stream)
        .toList();
  }

  private static List<ConformanceCase> trees(Variant variant, String suffix, boolean full) {
    Tree kdTree = (backend, data, metric) -> backend.kdTree(data, metric, variant);
    return Stream.of(
            KnnCases.of("kd-tree" + suffix, Dimensions.KD_TREE, kdTree::build, full),
            new RadiusCases(Dimensions.KD_TREE, kdTree::build).all("kd-tree-radius" + suffix, full),
            KnnCases.of("r-tree" + suffix, Dimensions.R_TREE, rTree(variant)::build, full))
        .flatMap(List::stream)
        .toList();
  }

  private static Tree rTree(Variant variant) {
    return (backend, data, metric) -> backend.rTree(data, metric, Tiling.DEFAULT_CAPACITY, variant);
  }

  @FunctionalInterface
  private interface Tree {
    SpatialIndex build(Backend backend, Points data, Metric metric);
  }
}
