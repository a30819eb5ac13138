package dev.nearbench.conformance.internal.ivf;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;
import dev.nearbench.SearchOptions;
import dev.nearbench.conformance.internal.knn.HardData;
import dev.nearbench.conformance.internal.knn.KnnCases;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inverted file: what it finds in its lists, its recall on hard data, and its growth. */
public final class IvfCases {
  private static final List<Metric> METRICS =
      List.of(Metric.L2, Metric.COSINE, Metric.INNER_PRODUCT);
  private static final int K = 10;

  private IvfCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = Cases.of(IvfType.INSTANCE, "");
    for (Shape shape : Shape.values()) {
      addModel(cases, shape, 1500, 11, Metric.L2);
      if (full) {
        addModel(cases, shape, 60_000, 96, Metric.L2);
        addModel(cases, shape, 20_000, 130, Metric.INNER_PRODUCT);
      }
    }
    addModel(cases, Shape.UNIFORM, 1500, 33, Metric.COSINE);
    addModel(cases, Shape.MIXED_ROW_SCALES, 1500, 6, Metric.INNER_PRODUCT);
    addModel(cases, Shape.HUGE, 1500, 6, Metric.INNER_PRODUCT);
    for (HardData hard : HardData.values()) {
      cases.add(
          hard.toString(),
          backend -> hardData(backend, hard, full ? 100_000 : 3000, hard.metric()));
    }
    cases.add("the default recall, with any batch", IvfCases::defaultRecall);
    cases.add(
        "the default recall, where each point has a twin",
        backend -> HardData.checkDefaultAmongTwins(backend::ivf, 1e-3));
    cases.add("the same lists on another backend", IvfCases::sameEverywhere);
    cases.add("more probes than one selection takes", IvfCases::manyProbes);
    if (full) {
      cases.addReopening("so many lists that a filter chooses among them", IvfCases::manyLists);
    }
    cases.add("adding points", IvfCases::adding);
    cases.add("adding points in float64", IvfCases::addingFloat64);
    cases.add("refusals", IvfCases::refusals);
    List<ConformanceCase> exact =
        KnnCases.asExact(
            IvfType.INSTANCE, Map.of("lists", "12", "probes", "12"), ", all lists probed", full);
    return Stream.concat(cases.list().stream(), exact.stream()).toList();
  }

  /** One query streams its lists, and a batch scans them. The largest k needs further lists. */
  private static void addModel(Cases cases, Shape shape, int n, int dim, Metric metric) {
    cases.add(
        "the best of the probed lists, " + shape + ", n " + n + ", dim " + dim + ", " + metric,
        backend -> {
          Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(n + dim));
          Points data = Shape.tabulate(n, dim, rows);
          try (IvfIndex index =
              backend.ivf(data, metric, IvfOptions.defaults().withLists((int) Math.sqrt(n) / 2))) {
            IvfModel model = new IvfModel(data, index);
            model.checkLists(100);
            for (int count : new int[] {1, n / 20}) {
              Points queries = Shape.tabulate(count, dim, (row, axis) -> rows.at(n + row, axis));
              for (int k : new int[] {1, K, 700}) {
                int probes = Math.min(index.lists(), 1 + k % 7);
                model.checkSearch(queries, index.withProbes(probes).search(queries, k), probes, 40);
              }
            }
          }
        },
        shape.tags());
  }

  /** A calibrated search must hold its recall on other queries, with or without a filter. */
  private static void hardData(Backend backend, HardData hard, int n, Metric metric) {
    int dim = 8;
    SplittableRandom random = new SplittableRandom(70);
    Points data = Shape.tabulate(n, dim, (row, axis) -> hard.at(row, n, random));
    Points sample = Shape.tabulate(400, dim, (row, axis) -> hard.at(n + row, n, random));
    Points queries = Shape.tabulate(400, dim, (row, axis) -> hard.at(n + row, n, random));
    try (IvfIndex index = backend.ivf(data, metric)) {
      SearchOptions options = index.calibrate(sample, K, 0.95);
      int probes = options.effort().orElseThrow();
      Neighbors found = index.search(queries, K, options);
      new IvfModel(data, index).checkSearch(queries, found, probes, 40);
      new KnnReference(data, queries, metric).checkRecall(found, 0.935);
      Expect.that(
          probes <= Math.max(2, index.lists() / 3),
          "few probes, not " + probes + " of " + index.lists());
      BitSet few = new BitSet();
      IntStream.range(0, K).forEach(i -> few.set(i * (n / K)));
      Expect.that(
          IntStream.of(index.search(queries, K, options.withAllowed(few)).ids()).allMatch(few::get),
          "only the allowed points");
    }
  }

  /** The scratch budget cuts the queries into batches. */
  private static void manyLists(BackendUnderTest subject) {
    SplittableRandom random = new SplittableRandom(77);
    Points data = Shape.UNIFORM.draw(60_000, 12, random);
    Points queries = Shape.UNIFORM.draw(5000, 12, random);
    try (Backend backend = subject.open(BackendOptions.defaults().withScratchBytes(200 << 20))) {
      for (Metric metric : List.of(Metric.L2, Metric.INNER_PRODUCT)) {
        try (IvfIndex index = backend.ivf(data, metric, IvfOptions.defaults().withLists(9000))) {
          new IvfModel(data, index)
              .checkSearch(queries, index.withProbes(20).search(queries, K), 20, 60);
        }
      }
    }
  }

  private static void defaultRecall(Backend backend) {
    SplittableRandom random = new SplittableRandom(71);
    Points data = Shape.UNIFORM.draw(4000, 8, random);
    Points queries = Shape.UNIFORM.draw(500, 8, random);
    try (IvfIndex index = backend.ivf(data)) {
      Neighbors alone = index.search(SourcePoints.select(queries, new int[] {0}), K);
      Neighbors found = index.search(queries, K);
      Expect.ids(alone, Arrays.copyOf(found.ids(), K));
      new KnnReference(data, queries, Metric.L2).checkRecall(found, 0.935);
      Expect.that(index.probes(K) < index.lists() / 4, "few probes, not " + index.probes(K));
      Neighbors graph = index.selfJoin(K);
      Expect.that(
          IntStream.range(0, data.size() * K).noneMatch(at -> graph.id(at / K, at % K) == at / K),
          "no point as its own neighbour");
    }
  }

  private static void sameEverywhere(Backend backend) {
    Points data = Shape.CLUSTERS.draw(2500, 9, new SplittableRandom(72));
    IvfOptions options = IvfOptions.defaults().withLists(16).withSeed(5);
    try (Backend partner = BackendUnderTest.partner("cpu-serial", backend)) {
      for (Metric metric : METRICS) {
        try (IvfIndex own = backend.ivf(data, metric, options);
            IvfIndex other = partner.ivf(data, metric, options)) {
          Expect.that(
              Arrays.equals(own.centres().toArray(), other.centres().toArray()),
              "the same centres");
          Expect.same(own.withProbes(2).selfJoin(3), other.withProbes(2).selfJoin(3));
        }
      }
    }
  }

  private static void manyProbes(Backend backend) {
    SplittableRandom random = new SplittableRandom(73);
    Points data = Shape.UNIFORM.draw(1300, 7, random);
    Points queries = Shape.UNIFORM.draw(12, 7, random);
    try (IvfIndex index = backend.ivf(data, Metric.L2, IvfOptions.defaults().withLists(5000))) {
      Expect.that(index.lists() == 1300, "a list for each point");
      new IvfModel(data, index)
          .checkSearch(queries, index.withProbes(1100).search(queries, 900), 1100, 12);
    }
  }

  private static void adding(Backend backend) {
    SplittableRandom random = new SplittableRandom(74);
    Points all = Shape.UNIFORM.draw(900, 7, random);
    Points queries = Shape.UNIFORM.draw(30, 7, random);
    for (Metric metric : METRICS) {
      try (IvfIndex index =
              backend.ivf(rows(all, 0, 500), metric, IvfOptions.defaults().withLists(9));
          ResidentPoints last = backend.resident(rows(all, 501, 900))) {
        IvfIndex view = index.withProbes(2);
        index.add(rows(all, 500, 501));
        Expect.refused(
            () -> index.add(Shape.tabulate(3, 7, (row, axis) -> row == 2 ? Double.NaN : 1)),
            "row 2");
        view.add(last);
        Expect.that(index.size() == 900, "900 points");
        IvfModel model = new IvfModel(all, index);
        model.checkLists(900);
        model.checkSearch(queries, view.search(queries, K), 2, 30);
      }
    }
  }

  /** Float32 has a step of 1 at ten million, so only float64 keeps these points apart. */
  private static void addingFloat64(Backend backend) {
    try (IvfIndex index = backend.ivf(Shape.points(1, 1e7f, 1e7f + 2, 0))) {
      index.add(Points.of(new double[] {1e7 + 0.25, 1e7 + 0.75}, 1));
      index.add(Shape.points(1, 1e7f + 1));
      Expect.ids(
          index.withProbes(3).search(Points.of(new double[] {1e7 + 0.625}, 1), 5), 4, 3, 5, 0, 1);
    }
  }

  private static void refusals(Backend backend) {
    Points line = Shape.line(50);
    Expect.refused(() -> backend.ivf(line, Metric.L1), "l1");
    Expect.refused(() -> IvfOptions.defaults().withLists(0), "lists is 0");
    IvfIndex index = backend.ivf(line);
    Expect.refused(() -> index.withProbes(0), "probes is 0");
    Expect.refused(() -> index.calibrate(line, 1, 95), "recall is 95");
    Expect.refused(() -> index.calibrate(Shape.points(1), 1, 0.9), "no queries");
    Expect.refused(() -> index.add(Shape.points(2, 0, 0)), "dimension 2");
    index.withProbes(1).close();
    Expect.closed(() -> index.add(line));
    Expect.closed(() -> index.search(line, 1));
  }

  private static Points rows(Points points, int first, int end) {
    return SourcePoints.select(points, IntStream.range(first, end).toArray());
  }
}
