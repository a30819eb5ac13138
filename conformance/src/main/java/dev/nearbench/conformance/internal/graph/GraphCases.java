package dev.nearbench.conformance.internal.graph;

import dev.nearbench.Backend;
import dev.nearbench.GraphIndex;
import dev.nearbench.GraphOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.conformance.internal.knn.HardData;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The graph index: its edges, its walk, and its recall on hard data. */
public final class GraphCases {
  private static final List<Metric> METRICS =
      List.of(Metric.L2, Metric.COSINE, Metric.INNER_PRODUCT);
  private static final int K = 10;

  /** A build takes a time in proportion to the square of the degree. */
  private static final GraphOptions QUICK = GraphOptions.defaults().withDegree(12);

  private GraphCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = Cases.of(GraphType.INSTANCE, "");
    cases.add("the edges of points on a line", GraphCases::line);
    for (Metric metric : METRICS) {
      cases.add(
          "the walk, " + metric,
          backend -> walk(backend, metric),
          Tag.GROUP_SIZE,
          Tag.SLICED_LAUNCH);
    }
    for (Shape shape : Shape.values()) {
      Metric metric = shape == Shape.MIXED_ROW_SCALES ? Metric.INNER_PRODUCT : Metric.L2;
      cases.add(
          "the same on another backend, " + shape,
          backend -> sameEverywhere(backend, shape, 600, 21, metric));
    }
    for (Metric metric : METRICS) {
      cases.add(
          "the same on another backend, " + metric,
          backend -> sameEverywhere(backend, Shape.UNIFORM, full ? 17_000 : 600, 150, metric),
          Tag.GROUP_SIZE);
    }
    for (HardData hard : HardData.values()) {
      cases.add(
          hard.toString(),
          backend -> hardData(backend, hard, full ? 100_000 : 2000, full ? 16 : 8));
    }
    cases.add(
        "clusters that lie far apart",
        backend -> separate(backend, full ? 1000 : 160, full ? 100 : 24));
    cases.add("many copies of points that lie apart", GraphCases::copiedOutliers);
    for (double noise : new double[] {0, 1e-3}) {
      cases.add(
          "the default beam, where each point has a twin at " + noise,
          backend -> twins(backend, noise));
    }
    cases.add("any k among copies", GraphCases::anyK, Tag.ZERO_DISTANCE);
    cases.add(
        "a filter that allows one point in ten thousand",
        backend -> filter(backend, full ? 100_000 : 10_000));
    cases.add("single queries from many threads", GraphCases::threads);
    cases.add("refusals", GraphCases::refusals);
    return cases.list();
  }

  /**
   * One walk by exact scores and one by codes, with a beam that holds all the points, some of which
   * are copies.
   */
  public static void tour(Backend backend) {
    for (int dim : new int[] {3, 20}) {
      SplittableRandom random = new SplittableRandom(dim);
      Points data =
          SourcePoints.select(
              Shape.UNIFORM.draw(40, dim, random),
              IntStream.range(0, 50).map(id -> id % 40).toArray());
      Points queries = Shape.UNIFORM.draw(2, dim, random);
      try (GraphIndex index =
          backend.graph(data, Metric.L2, GraphOptions.defaults().withDegree(4))) {
        KnnReference reference = new KnnReference(data, queries, Metric.L2);
        reference.check(index.withBeam(40).search(queries, 3), reference.answer(3, 2));
      }
    }
  }

  /** Every edge but those to the two adjacent points has a detour through one of them. */
  private static void line(Backend backend) {
    try (GraphIndex index =
        backend.graph(Shape.line(30), Metric.L2, GraphOptions.defaults().withDegree(2))) {
      int[] edges = index.edges();
      for (int point = 4; point < 26; point++) {
        Expect.that(
            edges[2 * point] == point - 1 && edges[2 * point + 1] == point + 1,
            "edges from " + point + " to its two neighbours");
      }
    }
  }

  private static void walk(Backend backend, Metric metric) {
    SplittableRandom random = new SplittableRandom(81);
    Points data = Shape.tabulate(1200, 13, (row, axis) -> random.nextGaussian());
    Points queries = Shape.tabulate(25, 13, (row, axis) -> random.nextGaussian());
    try (GraphIndex index = backend.graph(data, metric, GraphOptions.defaults().withDegree(5))) {
      GraphModel model = new GraphModel(data, index);
      model.checkReachable();
      for (int[] widthAndParents : new int[][] {{1, 1}, {10, 1}, {17, 2}, {33, 4}, {300, 4}}) {
        int width = widthAndParents[0];
        model.checkSearch(
            queries,
            index.withBeam(width).search(queries, Math.min(width, 20)),
            width,
            widthAndParents[1]);
      }
    }
  }

  private static void sameEverywhere(Backend backend, Shape shape, int n, int dim, Metric metric) {
    Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(82));
    Points data = Shape.tabulate(n, dim, rows);
    Points queries = Shape.tabulate(n / 10, dim, (row, axis) -> rows.at(n + row, axis));
    try (Backend partner = BackendUnderTest.partner("cpu-serial", backend);
        GraphIndex own = backend.graph(data, metric, QUICK.withSeed(5));
        GraphIndex other = partner.graph(data, metric, QUICK.withSeed(5))) {
      new GraphModel(data, own).checkReachable();
      KnnReference reference = new KnnReference(data, queries, metric);
      Neighbors found = own.withBeam(40).search(queries, K);
      reference.checkConsistent(found, reference.answer(K, 20));
      // A device may flush these squares to zero.
      if (shape != Shape.TINY) {
        Expect.that(Arrays.equals(own.edges(), other.edges()), "the same edges");
        Expect.same(found, other.withBeam(40).search(queries, K));
      }
    }
  }

  /** A calibrated search must hold its recall on other queries, without turning to brute force. */
  private static void hardData(Backend backend, HardData hard, int n, int dim) {
    SplittableRandom random = new SplittableRandom(80);
    Points data = Shape.tabulate(n, dim, (row, axis) -> hard.at(row, n, random));
    Points queries = Shape.tabulate(300, dim, (row, axis) -> hard.at(n + row, n, random));
    try (GraphIndex index =
        backend.graph(data, hard.metric(), n > 2000 ? GraphOptions.defaults() : QUICK)) {
      new GraphModel(data, index).checkReachable();
      SearchOptions options =
          index.calibrate(
              Shape.tabulate(300, dim, (row, axis) -> hard.at(n + row, n, random)), K, 0.95);
      Expect.that(options.effort().orElseThrow() <= 128, "a narrow beam, not " + options.effort());
      new KnnReference(data, queries, hard.metric())
          .checkRecall(index.search(queries, K, options), 0.935);
    }
  }

  /** One row in fifty is noise, whose neighbours are in several clusters and so join them. */
  private static void separate(Backend backend, int clusters, int size) {
    int dim = 32;
    int n = clusters * size;
    SplittableRandom random = new SplittableRandom(83);
    double[] centres = random.doubles((long) clusters * dim).toArray();
    Shape.Rows rows =
        (row, axis) ->
            row < n && row % 51 == 0
                ? random.nextDouble()
                : centres[row % clusters * dim + axis] + 0.01 * random.nextGaussian();
    Points data = Shape.tabulate(n, dim, rows);
    Points queries = Shape.tabulate(400, dim, (row, axis) -> rows.at(n + row, axis));
    try (GraphIndex index = backend.graph(data, Metric.L2, QUICK)) {
      new GraphModel(data, index).checkReachable();
      new KnnReference(data, queries, Metric.L2).checkRecall(index.search(queries, K), 0.935);
      Expect.that(index.beam(K) <= 128, "a narrow beam, not " + index.beam(K));
    }
  }

  /**
   * Among 100 clusters lie 30 points with 20 copies each, and two with 1,000 each that are next to
   * each other. Each is a single node, which the edges of the clusters hardly lead to.
   */
  private static void copiedOutliers(Backend backend) {
    int dim = 32;
    SplittableRandom random = new SplittableRandom(87);
    double[] centres = random.doubles(132L * dim).toArray();
    Arrays.setAll(centres, at -> at < 131 * dim ? centres[at] : centres[at - dim] + 0.01);
    Points copied = Shape.tabulate(32, dim, (row, axis) -> centres[(100 + row) * dim + axis]);
    Shape.Rows rows =
        (row, axis) ->
            row < 8000
                ? centres[row % 100 * dim + axis] + 0.02 * random.nextGaussian()
                : centres[(row < 8600 ? 100 + row % 30 : 130 + row % 2) * dim + axis];
    Points data = Shape.tabulate(10_600, dim, rows);
    try (GraphIndex index = backend.graph(data, Metric.L2, QUICK)) {
      new KnnReference(data, copied, Metric.L2).checkRecall(index.withBeam(K).search(copied, K), 1);
    }
  }

  private static void twins(Backend backend, double noise) {
    HardData.checkDefaultAmongTwins(data -> backend.graph(data, Metric.L2, QUICK), noise);
  }

  /**
   * A beam that holds all the distinct points finds exactly what brute force does, and a wider
   * search is brute force.
   */
  private static void anyK(Backend backend) {
    SplittableRandom random = new SplittableRandom(84);
    Points data =
        SourcePoints.select(
            Shape.UNIFORM.draw(90, 17, random),
            random.ints(1300, 0, 180).map(id -> id < 90 ? id : 0).toArray());
    Points queries = SourcePoints.select(data, new int[] {0, 1, 2, 3, 4});
    KnnReference reference = new KnnReference(data, queries, Metric.L2);
    try (GraphIndex index =
        backend.graph(data, Metric.L2, GraphOptions.defaults().withDegree(128))) {
      for (int k : new int[] {1, 33, 700, 1024, 1300}) {
        reference.check(index.withBeam(90).search(queries, k), reference.answer(k, 5));
      }
      Neighbors joined = index.selfJoin(2);
      Expect.that(
          IntStream.range(0, 1300)
              .noneMatch(id -> joined.id(id, 0) == id || joined.id(id, 1) == id),
          "no point as its own neighbour");
    }
    try (GraphIndex index = backend.graph(Shape.points(1, 7, 7, 7))) {
      Expect.ids(index.search(Shape.points(1, 0), 3), 0, 1, 2);
    }
  }

  private static void filter(Backend backend, int n) {
    SplittableRandom random = new SplittableRandom(85);
    Points data =
        SourcePoints.select(
            Shape.UNIFORM.draw(n / 10, 4, random),
            IntStream.range(0, n).map(id -> id / 10).toArray());
    Points queries = Shape.UNIFORM.draw(50, 4, random);
    BitSet allowed = new BitSet();
    IntStream.range(0, n / 10_000).forEach(i -> allowed.set(10_000 * i + 4321));
    SearchOptions only = SearchOptions.defaults().withAllowed(allowed);
    try (GraphIndex index = backend.graph(data, Metric.L2, QUICK);
        KnnIndex exact = backend.bruteForce(data)) {
      Expect.same(
          index.search(queries, allowed.cardinality(), only),
          exact.search(queries, allowed.cardinality(), only));
    }
  }

  /** Such calls share launches on a GPU, where one thread's bad query must not fail the others. */
  private static void threads(Backend backend) {
    SplittableRandom random = new SplittableRandom(86);
    try (GraphIndex index =
        backend.graph(Shape.UNIFORM.draw(500, 16, random), Metric.L2, QUICK).withBeam(20)) {
      Points bad = Shape.tabulate(1, 16, (row, axis) -> Double.NaN);
      List<Runnable> searches =
          new ArrayList<>(
              List.of(() -> Expect.refused(() -> index.search(bad, 3), "queries row 0")));
      for (int thread = 0; thread < 7; thread++) {
        Points queries = Shape.UNIFORM.draw(1 + thread % 2, 16, random);
        Neighbors alone = index.search(queries, thread < 5 ? 3 : 4);
        searches.add(() -> Expect.same(index.search(queries, alone.k()), alone));
      }
      CompletableFuture.allOf(
              searches.stream()
                  .map(
                      search ->
                          CompletableFuture.runAsync(
                              () -> IntStream.range(0, 30).forEach(round -> search.run()),
                              task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    }
  }

  private static void refusals(Backend backend) {
    Points line = Shape.line(50);
    Expect.refused(() -> backend.graph(line, Metric.L1), "l1");
    Expect.refused(() -> backend.graph(Shape.points(1, 0, Float.NaN)), "data row 1");
    Expect.refused(() -> GraphOptions.defaults().withDegree(129), "degree is 129");
    GraphIndex index = backend.graph(line);
    Expect.refused(() -> index.withBeam(0), "beam is 0");
    Expect.refused(() -> index.beam(51), "k is 51");
    index.withBeam(1).close();
    Expect.closed(index::edges);
    Expect.closed(() -> index.search(line, 1));
  }
}
