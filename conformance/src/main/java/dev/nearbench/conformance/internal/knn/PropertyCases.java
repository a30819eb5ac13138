package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Shape;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded inputs of awkward sizes and shapes, checked against {@link KnnReference}. */
record PropertyCases(KnnAlgorithm algorithm) {
  static final List<Metric> METRICS =
      List.of(
          Metric.L2,
          Metric.L1,
          Metric.LINF,
          Metric.COSINE,
          Metric.lp(3),
          Metric.lp(0.5),
          Metric.lp(60));

  void addTo(Cases cases, boolean full) {
    for (Metric metric : METRICS) {
      add(cases, Shape.UNIFORM, 4500, 37, 19, 11, metric);
    }
    for (Shape shape : Shape.values()) {
      add(cases, shape, 9000, 40, 24, 10, Metric.L2);
    }
    add(cases, Shape.NEAR_TIES, 5003, 131, 3, 5, Metric.LINF);
    for (int dim : new int[] {1, 2, 5, 9, 32, 100, 129, 784}) {
      add(cases, Shape.UNIFORM, 4200, 9, dim, 3, Metric.L2);
    }
    // Brute force takes a path of its own for so few queries.
    for (Metric metric : full ? METRICS : List.of(Metric.L2, Metric.lp(3))) {
      add(cases, Shape.CLUSTERS, 20_001, 1, 33, 128, metric);
      add(cases, Shape.DUPLICATES, 700, 8, 4, 5, metric);
    }
    addManyQueries(cases, full);
    SplittableRandom random = new SplittableRandom(8);
    for (int trial = 0; trial < (full ? 60 : 12); trial++) {
      int n = logUniform(random, 30_000);
      Shape shape = List.of(Shape.values()).get(random.nextInt(Shape.values().length));
      add(
          cases,
          shape,
          n,
          logUniform(random, 300),
          logUniform(random, 70),
          logUniform(random, n),
          METRICS.get(trial % 3));
    }
    if (full) {
      addLarge(cases);
    }
  }

  /** Brute force takes a path of its own for few points and many queries. */
  private void addManyQueries(Cases cases, boolean full) {
    if (!algorithm.type().usesProductFilter()) {
      return;
    }
    for (Shape shape : Shape.values()) {
      add(
          cases,
          shape,
          130 + 20 * List.of(Shape.values()).indexOf(shape),
          2100,
          9,
          1 + List.of(Shape.values()).indexOf(shape) % 2,
          Metric.L2);
    }
    add(cases, Shape.UNIFORM, 1, 2100, 1, 1, Metric.L2);
    add(cases, Shape.UNIFORM, 1100, 4500, 5, 1, Metric.COSINE);
    add(cases, Shape.MIXED_ROW_SCALES, 300, 2100, 12, 1, Metric.INNER_PRODUCT);
    for (Shape shape : full ? Shape.values() : new Shape[0]) {
      add(cases, shape, 4999, 20_003, 96, 1, Metric.L2);
      add(cases, shape, 1500, 6001, 200, 16, Metric.L2);
      add(cases, shape, 1100, 5000, 300, 1, Metric.INNER_PRODUCT);
    }
  }

  private void addLarge(Cases cases) {
    for (Shape shape : Shape.values()) {
      add(cases, shape, 60_001, 300, 128, 10, Metric.L2);
      add(cases, shape, 100_003, 515, 7, 129, Metric.L2);
      add(cases, shape, 8200, 130, 960, 1, Metric.L2);
      add(cases, shape, 40_100, 130, 2, 10, Metric.L2);
    }
    for (Metric metric : METRICS) {
      add(cases, Shape.CLUSTERS, 30_000, 257, 33, 33, metric);
      add(cases, Shape.CLUSTERS, 30_000, 257, 4, 33, metric);
    }
    add(cases, Shape.UNIFORM, 4200, 600, 96, 10, Metric.L2);
    add(cases, Shape.LARGE_OFFSET, 50_000, 300, 64, 10, Metric.COSINE);
    add(cases, Shape.UNIFORM, 1_000_000, 1, 16, 1000, Metric.L2);
    add(cases, Shape.UNIFORM, 300_000, 2000, 48, 3000, Metric.L2);
    add(cases, Shape.UNIFORM, 70_000, 3, 4, 70_000, Metric.L2);
    add(cases, Shape.UNIFORM, 5000, 200_000, 20, 4, Metric.L2);
    add(cases, Shape.UNIFORM, 4100, 9, 16_384, 2, Metric.L2);
    add(cases, Shape.UNIFORM, 4100, 9, 16_385, 2, Metric.L2);
  }

  void add(Cases cases, Shape shape, int n, int queries, int dim, int k, Metric metric) {
    if (!algorithm.type().serves(metric)) {
      return;
    }
    String name =
        shape + ", n " + n + ", queries " + queries + ", dim " + dim + ", k " + k + ", " + metric;
    cases.add(
        name,
        backend -> {
          Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(name.hashCode()));
          Points data = Shape.tabulate(n, dim, rows);
          algorithm.check(
              backend,
              data,
              Shape.tabulate(queries, dim, (row, j) -> rows.at(n + row, j)),
              k,
              metric);
        },
        shape.tags());
  }

  private static int logUniform(SplittableRandom random, int max) {
    return (int) Math.round(Math.pow(max, random.nextDouble()));
  }
}
