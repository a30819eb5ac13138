package dev.nearbench.internal.conformance;

import dev.nearbench.Backend;
import dev.nearbench.internal.conformance.knn.KnnCases;
import java.util.List;
import java.util.stream.Stream;

/** Every case for every algorithm. */
public final class ConformanceSuite {
  private ConformanceSuite() {}

  /** Returns the cases; {@code full} adds larger sizes and more shapes, which suit a GPU. */
  public static List<ConformanceCase> cases(boolean full) {
    return Stream.of(
            new KnnCases("brute-force", Backend::bruteForce).all(full),
            new KnnCases("brute-force-merge", Backend::bruteForceMerge).all(full))
        .flatMap(List::stream)
        .toList();
  }
}
