package dev.nearbench.conformance.internal.knn;

import static dev.nearbench.conformance.internal.support.Shape.line;
import static dev.nearbench.conformance.internal.support.Shape.points;
import static dev.nearbench.conformance.internal.support.Shape.tabulate;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs with answers known by construction. Each targets a fault seen in other libraries. */
record KnownAnswerCases(KnnAlgorithm algorithm) {
  void addTo(Cases cases, boolean full) {
    cases.add("cancellation", this::cancellation);
    cases.add("underflow", this::underflow);
    cases.add("each metric by hand", this::metrics, Tag.ZERO_DISTANCE);
    cases.add("batch size", this::batchSize);
    cases.add("large k", this::largeK, Tag.GROUP_SIZE, Tag.SLICED_LAUNCH);
    cases.add("duplicates", this::duplicates, Tag.ZERO_DISTANCE, Tag.GROUP_SIZE);
    cases.add("ties on a grid", this::ties);
    cases.add("self-join", this::selfJoin, Tag.ZERO_DISTANCE);
    for (int n : new int[] {1, 2, 255, 256, 257, 90_167}) {
      cases.add(
          "sizes and signs, n " + n, backend -> ownIds(backend, n, full ? n : Math.min(n, 300)));
    }
    if (full) {
      cases.add("more pairs than 2^32", this::manyPairs);
    }
  }

  private void cancellation(Backend backend) {
    Points data = points(2, 10003, 10004, 10001, 10000, 10000, 10000);
    Neighbors found = algorithm.search(backend, data, points(2, 10000, 10000), 3);
    Expect.ids(found, 2, 1, 0);
    Expect.distances(found, 0, 1, 5);

    SplittableRandom random = new SplittableRandom(1);
    int dim = algorithm.dim(128);
    Points offset = tabulate(3000, dim, (row, j) -> 1000 + random.nextDouble());
    Points some = Points.of(Arrays.copyOf(offset.toArray(), 200 * dim), dim);
    Expect.ids(algorithm.search(backend, offset, some, 1), upTo(200));
  }

  private void underflow(Backend backend) {
    Expect.ids(algorithm.search(backend, points(1, 3e-24f, 2e-24f, 1e-24f), points(1, 0), 1), 0);
    int dim = algorithm.dim(16);
    Points tiny = tabulate(5000, dim, (row, j) -> (5000 - row) * 1e-28);
    Expect.ids(algorithm.search(backend, tiny, Points.of(new float[dim], dim), 3), 0, 1, 2);
  }

  private void metrics(Backend backend) {
    Points data = points(2, 4, 4, 1, 12, -2, 0);
    Points query = points(2, 1, 0);
    Expect.distances(algorithm.search(backend, data, query, 3, Metric.L2), 3, 5, 12);
    if (algorithm.type().serves(Metric.L1)) {
      Expect.distances(algorithm.search(backend, data, query, 3, Metric.L1), 3, 7, 12);
      Expect.distances(algorithm.search(backend, data, query, 3, Metric.LINF), 3, 4, 12);
      float cubic =
          algorithm
              .search(backend, points(3, 3, 4, 5), points(3, 0, 0, 0), 1, Metric.lp(3))
              .distance(0, 0);
      Expect.that(Math.abs(cubic - 6) < 1e-4, "an L3 distance of 6, not " + cubic);
    } else {
      Expect.refused(() -> algorithm.build(backend, data, Metric.L1), "metric l1");
    }
    Neighbors angles =
        algorithm.search(backend, points(2, -7, 0, 0, 1e30f, 1e-30f, 0), query, 3, Metric.COSINE);
    Expect.ids(angles, 2, 1, 0);
    Expect.distances(angles, 0, 1, 2);
  }

  private void batchSize(Backend backend) {
    SplittableRandom random = new SplittableRandom(2);
    int dim = algorithm.dim(24);
    float[] query = Shape.UNIFORM.draw(1, dim, random).toArray();
    try (KnnIndex index = algorithm.build(backend, Shape.UNIFORM.draw(5000, dim, random))) {
      Neighbors alone = index.search(Points.of(query, dim), 7);
      for (int batch : new int[] {19, 20, 1025}) {
        Neighbors found = index.search(tabulate(batch, dim, (row, j) -> query[j]), 7);
        for (int i = 0; i < batch * 7; i++) {
          Expect.that(
              found.id(i / 7, i % 7) == alone.id(0, i % 7)
                  && found.distance(i / 7, i % 7) == alone.distance(0, i % 7),
              "equal rows in a batch of " + batch);
        }
      }
    }
  }

  private void largeK(Backend backend) {
    try (KnnIndex index = algorithm.build(backend, line(5000))) {
      for (int k : new int[] {40, 1024, 1025, 2049, 5000}) {
        Expect.ids(index.search(points(1, -1), k), upTo(k));
      }
    }
    Expect.ids(algorithm.search(backend, line(64), points(1, -100), 40), upTo(40));
  }

  private void duplicates(Backend backend) {
    Points data = tabulate(100_000, 2, (row, j) -> row >= 50_000 && j == 0 ? 1 : 0);
    Expect.ids(algorithm.search(backend, data, points(2, 0.75f, 0), 2), 50_000, 50_001);
  }

  private void ties(Backend backend) {
    int side = 80;
    Points grid = tabulate(side * side, 2, (row, j) -> j == 0 ? row % side : row / side);
    Points centres = tabulate(side - 1, 2, (row, j) -> row + 0.5);
    int[] lowest =
        IntStream.range(0, side - 1)
            .map(cell -> cell * side + cell)
            .flatMap(corner -> IntStream.of(corner, corner + 1, corner + side))
            .toArray();
    for (Metric metric :
        Stream.of(Metric.L2, Metric.L1, Metric.LINF).filter(algorithm.type()::serves).toList()) {
      Expect.ids(algorithm.search(backend, grid, centres, 3, metric), lowest);
    }
  }

  private void selfJoin(Backend backend) {
    try (KnnIndex index = algorithm.build(backend, points(2, 0, 0, 0, 0, 5, 0))) {
      Expect.ids(index.selfJoin(1), 1, 0, 0);
      Expect.ids(index.selfJoin(2), 1, 2, 0, 2, 0, 1);
    }
    try (KnnIndex index = algorithm.build(backend, points(1, 7, 7, 7, 7))) {
      Expect.ids(index.selfJoin(1), 1, 0, 0, 0);
    }
    // Normalising twice would change bits, so the join must agree with a search.
    Points data = Shape.UNIFORM.draw(300, 5, new SplittableRandom(3));
    try (KnnIndex index = algorithm.build(backend, data, Metric.COSINE)) {
      Neighbors joined = index.selfJoin(1);
      Neighbors searched = index.search(data, 2);
      for (int row = 0; row < data.size(); row++) {
        Expect.that(
            joined.id(row, 0) == searched.id(row, 1)
                && joined.distance(row, 0) == searched.distance(row, 1),
            "the cosine self-join to match a search at row " + row);
      }
    }
  }

  private void ownIds(Backend backend, int n, int queries) {
    int[] ids = IntStream.range(0, queries).map(i -> n - 1 - i * (n / queries)).toArray();
    Points data = tabulate(n, 3, (row, j) -> -(row + 1));
    Expect.ids(
        algorithm.search(backend, data, tabulate(queries, 3, (row, j) -> -(ids[row] + 1)), 1), ids);
  }

  private void manyPairs(Backend backend) {
    int count = 2_200_000;
    Points queries = tabulate(count, 1, (row, j) -> row % 2500 + 0.25);
    int[] expected = IntStream.range(0, count).map(row -> row % 2500).toArray();
    Expect.ids(algorithm.search(backend, line(2500), queries, 1), expected);
  }

  private static int[] upTo(int count) {
    return IntStream.range(0, count).toArray();
  }
}
