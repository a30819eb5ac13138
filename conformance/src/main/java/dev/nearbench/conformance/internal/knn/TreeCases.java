package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The sizes, shapes and degenerate inputs at which a tree goes wrong or slow. */
record TreeCases(KnnAlgorithm algorithm) {
  void addTo(Cases cases, boolean full) {
    PropertyCases seeded = new PropertyCases(algorithm);
    int maxDim = algorithm.type().dimensions().max();
    for (Metric metric : PropertyCases.METRICS) {
      seeded.add(cases, Shape.UNIFORM, 4500, 37, 3, 7, metric);
    }
    for (Shape shape : Shape.values()) {
      seeded.add(cases, shape, 9000, 70, 3, 7, Metric.L2);
    }
    for (int dim : full ? IntStream.rangeClosed(1, maxDim).toArray() : new int[] {5, maxDim}) {
      seeded.add(cases, Shape.CLUSTERS, 4200, 40, dim, 7, Metric.L2);
    }
    for (int k : full ? new int[] {4, 9, 16, 17, 33, 64, 65, 121, 122, 513} : new int[] {40, 600}) {
      seeded.add(cases, Shape.NEAR_TIES, 5000, 40, 3, k, Metric.L2);
    }
    cases.add("every size up to 70, and around a subtree", this::sizes);
    cases.add("flat data", this::flat);
    // Only many queries are put in order, and go through a GPU's tree in packets.
    int many = full ? 100_000 : 4500;
    for (Shape shape : full ? List.of(Shape.values()) : List.of(Shape.CLUSTERS, Shape.OUTLIERS)) {
      cases.add(
          "many queries, " + shape,
          backend -> manyQueries(backend, shape, many, 3, 7, Metric.L2),
          shape.tags());
    }
    for (int k : full ? new int[] {1, 16, 17, 50, 101, 102} : new int[] {40}) {
      cases.add(
          "many queries, k " + k,
          backend -> manyQueries(backend, Shape.CLUSTERS, many, 3, k, Metric.L2));
    }
    cases.add("sharp peaks", backend -> peaks(backend, full ? 200_000 : 17_000));
    cases.add(
        "a self-join of equal points",
        backend -> equalPoints(backend, full ? 1_000_000 : 60_000),
        Tag.ZERO_DISTANCE);
    cases.add("too many dimensions", this::tooManyDimensions);
    if (full) {
      addLarge(cases, seeded);
    }
  }

  private void addLarge(Cases cases, PropertyCases seeded) {
    for (int dim : new int[] {1, 2, 4, 6, 8}) {
      Metric metric = PropertyCases.METRICS.get(dim % 4);
      cases.add(
          "many queries, dim " + dim + ", " + metric,
          backend -> manyQueries(backend, Shape.UNIFORM, 50_000, dim, 7, metric));
    }
    seeded.add(cases, Shape.CLUSTERS, 20_000, 20_000, 3, 7, Metric.lp(3));
    for (Shape shape : Shape.values()) {
      seeded.add(cases, shape, 100_003, 515, 2, 50, Metric.L2);
      seeded.add(cases, shape, 20_001, 130, 7, 129, Metric.L2);
    }
    for (Metric metric : PropertyCases.METRICS) {
      seeded.add(cases, Shape.CLUSTERS, 30_000, 257, 4, 33, metric);
    }
    seeded.add(cases, Shape.UNIFORM, 3_000_001, 100, 3, 1000, Metric.L2);
    seeded.add(cases, Shape.UNIFORM, 70_000, 3, 2, 70_000, Metric.L2);
  }

  private void sizes(Backend backend) {
    SplittableRandom random = new SplittableRandom(11);
    IntStream.concat(IntStream.rangeClosed(1, 70), IntStream.of(1023, 1024, 1025, 2049, 4097))
        .forEach(
            n ->
                algorithm.check(
                    backend,
                    Shape.UNIFORM.draw(n, 3, random),
                    Shape.UNIFORM.draw(20, 3, random),
                    Math.min(n, 7),
                    Metric.L2));
  }

  /** One axis is constant, and another has only the two zeros, which are equal. */
  private void flat(Backend backend) {
    SplittableRandom random = new SplittableRandom(12);
    Points data =
        Shape.tabulate(
            5000,
            3,
            (row, j) -> j == 0 ? (row % 2 == 0 ? 0.0 : -0.0) : j == 1 ? 5 : random.nextInt(500));
    algorithm.check(backend, data, data, 7, Metric.L2);
  }

  /** Checks every query against brute force, which has cases of its own. */
  private void manyQueries(Backend backend, Shape shape, int n, int dim, int k, Metric metric) {
    Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(13));
    Points data = Shape.tabulate(n, dim, rows);
    Points queries = Shape.tabulate(n + 5, dim, (row, j) -> rows.at(n + row, j));
    try (KnnIndex brute = backend.bruteForceMerge(data, metric)) {
      Expect.same(algorithm.search(backend, data, queries, k, metric), brute.search(queries, k));
    }
  }

  /**
   * Such data crowds the cells of a curve's coarse grid, and leaves an R-tree's tiles in slivers.
   */
  private void peaks(Backend backend, int n) {
    SplittableRandom random = new SplittableRandom(14);
    double[] centres = random.doubles(3 * 11).toArray();
    Points points =
        Shape.tabulate(
            n,
            3,
            (row, j) ->
                centres[row % 11 * 3 + j] + Math.pow(0.1, 1 + row % 5) * random.nextGaussian());
    algorithm.check(backend, points, points, 7, Metric.L2);
  }

  private void equalPoints(Backend backend, int n) {
    try (KnnIndex index = algorithm.build(backend, Shape.tabulate(n, 3, (row, j) -> 7))) {
      int[] lowestOthers =
          IntStream.range(0, 2 * n).map(i -> i % 2 >= i / 2 ? i % 2 + 1 : i % 2).toArray();
      Expect.ids(index.selfJoin(2), lowestOthers);
    }
  }

  private void tooManyDimensions(Backend backend) {
    int dim = algorithm.type().dimensions().max() + 1;
    Expect.refused(
        () -> algorithm.build(backend, Points.of(new float[dim], dim)),
        "has " + dim,
        dim <= 16 ? "use kd-tree" : "use brute-force");
  }
}
