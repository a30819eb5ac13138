package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.SplittableRandom;

/** The inner product: its answers where an index serves it, and its refusal elsewhere. */
record InnerProductCases(KnnAlgorithm algorithm) {
  private static final Metric IP = Metric.INNER_PRODUCT;

  void addTo(Cases cases, boolean full) {
    if (!algorithm.type().serves(IP)) {
      cases.add(
          "ip is refused",
          backend ->
              Expect.refused(
                  () -> algorithm.build(backend, Shape.points(2, 1, 2), IP),
                  algorithm.type().name(),
                  "metric ip",
                  "use brute-force"));
      return;
    }
    cases.add("ip by hand", this::byHand, Tag.ZERO_DISTANCE);
    PropertyCases seeded = new PropertyCases(algorithm);
    for (Shape shape : Shape.values()) {
      seeded.add(cases, shape, 9000, 40, 24, 10, IP);
      if (full) {
        seeded.add(cases, shape, 60_001, 300, 128, 10, IP);
        seeded.add(cases, shape, 100_003, 515, 3, 129, IP);
        seeded.add(cases, shape, 8200, 130, 960, 1, IP);
      }
    }
    seeded.add(cases, Shape.MIXED_ROW_SCALES, 4500, 20, 2, 4500, IP);
    for (int dim : new int[] {2, 5, 40}) {
      cases.add("ip, all products negative, dim " + dim, backend -> negative(backend, dim));
    }
  }

  private void byHand(Backend backend) {
    Points data = Shape.points(2, 1, 0, -3, 1, 0, 0, 4, 4, 2, -1, 1, 0);
    Neighbors found = algorithm.search(backend, data, Shape.points(2, 1, 2), 6, IP);
    Expect.ids(found, 3, 0, 5, 2, 4, 1);
    Expect.distances(found, 12, 1, 1, 0, 0, -1);
    // A point need not be its own best match.
    try (KnnIndex index = algorithm.build(backend, Shape.points(1, 1, 2, 3, -1), IP)) {
      Expect.ids(index.selfJoin(1), 2, 2, 1, 0);
    }
    // A negative product that underflows must tie with zero.
    Expect.ids(
        algorithm.search(
            backend, Shape.points(2, -1e-30f, 1, 0, 1), Shape.points(2, 1e-30f, 0), 2, IP),
        0,
        1);
  }

  private void negative(Backend backend, int dim) {
    SplittableRandom random = new SplittableRandom(dim);
    Points queries =
        Shape.tabulate(30, dim, (row, j) -> -random.nextDouble() * Math.pow(10, row - 15));
    algorithm.check(backend, Shape.UNIFORM.draw(6000, dim, random), queries, 7, IP);
  }
}
