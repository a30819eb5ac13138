package dev.nearbench.conformance.internal;

import dev.nearbench.Backend;
import dev.nearbench.Density;
import dev.nearbench.KeyArray;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** An interrupt abandons a search, keeps the thread's interrupt status, and damages nothing. */
final class InterruptCases {
  private static final int SIZE = 5000;

  private InterruptCases() {}

  static List<ConformanceCase> all() {
    Cases cases = new Cases("interrupt");
    knn(cases, "brute-force", Backend::bruteForce);
    knn(cases, "brute-force-merge", (backend, data) -> backend.bruteForceMerge(data, Metric.L2));
    knn(cases, "kd-tree", Backend::kdTree);
    knn(
        cases,
        "permutation",
        (backend, data) -> backend.permutation(data, Metric.L2, PermutationOptions.defaults()));
    cases.add(
        "radius",
        backend -> {
          try (RadiusIndex index = backend.bruteForceRadius(Shape.line(SIZE), Metric.L2)) {
            expectAbandoned(() -> index.selfWithin(1));
            Expect.lists(index.within(Shape.points(1, 0), 1), "[[0, 1]]");
          }
        });
    cases.add(
        "density-peaks",
        backend ->
            expectAbandoned(
                () -> backend.densityPeaks(Shape.line(SIZE), Density.GAUSSIAN).close()));
    cases.add(
        "a sort in place runs to its end",
        backend -> {
          int[] keys = IntStream.range(0, 300_000).map(i -> 299_999 - i).toArray();
          Thread.currentThread().interrupt();
          try {
            backend.radixSort(KeyArray.of(keys));
          } finally {
            Expect.that(Thread.interrupted(), "the interrupt status to stay set");
          }
          Expect.that(
              Arrays.equals(keys, IntStream.range(0, keys.length).toArray()), "sorted keys");
        });
    return cases.list();
  }

  private static void knn(Cases cases, String name, BiFunction<Backend, Points, KnnIndex> build) {
    cases.add(
        name,
        backend -> {
          try (KnnIndex index = build.apply(backend, Shape.line(SIZE))) {
            expectAbandoned(() -> index.selfJoin(1));
            Expect.ids(index.search(Shape.points(1, 7), 1), 7);
          }
        });
  }

  private static void expectAbandoned(Runnable search) {
    Thread.currentThread().interrupt();
    try {
      Expect.thrown(CancellationException.class, search, "interrupted");
    } finally {
      Expect.that(Thread.interrupted(), "the interrupt status to stay set");
    }
  }
}
