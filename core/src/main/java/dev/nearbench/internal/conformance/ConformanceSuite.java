package dev.nearbench.internal.conformance;

import dev.nearbench.Backend;
import dev.nearbench.Variant;
import dev.nearbench.internal.conformance.dynamic.IndexCases;
import dev.nearbench.internal.conformance.knn.KnnCases;
import dev.nearbench.internal.conformance.primitives.Primitive;
import dev.nearbench.internal.conformance.sort.SortCases;
import java.util.List;
import java.util.stream.Stream;

/** Every case for every algorithm. */
public final class ConformanceSuite {
  private ConformanceSuite() {}

  /** Returns the cases; {@code full} adds larger sizes and more shapes, which suit a GPU. */
  public static List<ConformanceCase> cases(boolean full) {
    return Stream.of(
            new KnnCases("brute-force", Backend::bruteForce).all(full),
            new KnnCases("brute-force-merge", Backend::bruteForceMerge).all(full),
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
}
