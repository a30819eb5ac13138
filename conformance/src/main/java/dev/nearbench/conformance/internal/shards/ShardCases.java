package dev.nearbench.conformance.internal.shards;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.GraphIndex;
import dev.nearbench.GraphOptions;
import dev.nearbench.Indexes;
import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.SearchOptions;
import dev.nearbench.Variant;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.range.RangeReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Each index in several arrangements of devices, against the reference and one whole device. */
public final class ShardCases {
  private static final long LIMIT = 8 << 20;
  private static final BackendOptions LIMITED = BackendOptions.defaults().withMemoryBytes(LIMIT);
  private static final int K = 7;
  private static final int WIDE = 200;

  private enum Arrangement {
    STREAMED("one small device"),
    REPLICAS("two devices that each hold it"),
    DIVIDED("two small devices");

    private final String description;

    Arrangement(String description) {
      this.description = description;
    }

    Backend open(BackendUnderTest subject) {
      String own = subject.backend().name();
      String unlike = Backends.status("cpu-serial").usable() ? "cpu-serial" : own;
      return switch (this) {
        case STREAMED -> subject.open(LIMITED);
        case REPLICAS -> Backends.open(own + "+" + unlike);
        case DIVIDED -> Backends.open(own + "+" + own, LIMITED);
      };
    }
  }

  private final Backend whole;
  private final Backend spread;

  /** The rows of the usual sets: enough to overfill a small device, where there is one. */
  private final int wideRows;

  private final int narrowRows;

  /**
   * Calibrating is slow, so only the arrangement with both shards and replicas of a graph does it.
   */
  private final boolean calibrates;

  private ShardCases(Backend whole, Backend spread, Arrangement arrangement) {
    boolean small = arrangement != Arrangement.REPLICAS;
    calibrates = arrangement == Arrangement.DIVIDED;
    this.whole = whole;
    this.spread = spread;
    wideRows = small ? 9000 : 3000;
    narrowRows = small ? 200_000 : 5000;
  }

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("shards");
    for (Arrangement arrangement : Arrangement.values()) {
      cases.addReopening(
          "indexes on " + arrangement.description,
          subject -> {
            try (Backend spread = arrangement.open(subject)) {
              new ShardCases(subject.backend(), spread, arrangement).run(full);
            }
          });
    }
    return cases.list();
  }

  /** The checks share one opening, since loading the kernels takes longer than running them. */
  private void run(boolean full) {
    IndexCatalog.ALL.stream()
        .filter(IndexType::exact)
        .forEach(type -> check(type.name(), () -> exact(type)));
    check("float64 and haversine", this::float64);
    for (Metric metric :
        full ? List.of(Metric.L2, Metric.COSINE, Metric.INNER_PRODUCT) : List.of(Metric.COSINE)) {
      check("ivf, " + metric, () -> ivf(metric));
    }
    check("graph", this::graph);
    check("shifted-sort and permutation", this::otherApproximate);
    check("a large self-join", this::selfJoin);
    check("bad rows", this::badRows);
  }

  private void check(String name, Runnable body) {
    try {
      body.run();
    } catch (WrongAnswerException e) {
      throw new WrongAnswerException(name + ": " + e.getMessage());
    }
    StandardBackend.of(spread)
        .gauges()
        .ifPresent(
            gauges ->
                Expect.that(
                    gauges.peakBytes() <= LIMIT && gauges.usedBytes() == 0,
                    name + " to stay within the limit, and to release everything"));
  }

  /** Whole coordinates, so that ties between shards are common. */
  private static Points grid(int size, int dim, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return Shape.tabulate(size, dim, (row, axis) -> 1 + random.nextInt(dim < WIDE ? 40 : 2));
  }

  private void exact(IndexType type) {
    boolean tree = !type.dimensions().equals(Dimensions.ANY);
    Points data = tree ? grid(narrowRows, 3, 1) : grid(wideRows, WIDE, 1);
    Points queries = grid(24, data.dim(), 2);
    Metric metric = tree ? Metric.L2 : Metric.COSINE;
    float[] callers = data.toArray();
    BitSet odd = new BitSet();
    IntStream.range(0, data.size() / 2).forEach(half -> odd.set(2 * half + 1));
    SearchOptions filter = SearchOptions.defaults().withAllowed(odd);
    KnnReference reference = new KnnReference(data, queries, metric);
    try (KnnIndex index = type.build(spread, Points.of(callers, data.dim()), metric, Map.of());
        KnnIndex plain = type.build(whole, data, metric, Map.of())) {
      Arrays.fill(callers, Float.NaN);
      reference.check(index.search(queries, K), reference.answer(K, queries.size()));
      Expect.same(index.search(queries, K, filter), plain.search(queries, K, filter));
      // The filter's index is still on the device, and the threads must share what it leaves.
      Points one = SourcePoints.slice(queries, 0, 1);
      Neighbors many = plain.search(one, 2000);
      IntStream.range(0, 2)
          .parallel()
          .forEach(thread -> Expect.same(index.search(one, 2000), many));
    }
    type.radiusSearch()
        .ifPresent(
            search -> {
              float radius = reference.medianKthDistance(reference.answer(K, queries.size()));
              RangeReference balls = RangeReference.balls(data, queries, metric, radius);
              RangeReference.Answers answers = balls.answer(queries.size());
              try (RadiusIndex index = search.builder().build(spread, data, metric, Map.of())) {
                balls.check(index.within(queries, radius), answers);
                balls.check(index.countWithin(queries, radius), answers);
              }
            });
  }

  private void float64() {
    SplittableRandom random = new SplittableRandom(3);
    Points data = Points.of(random.doubles(2L * narrowRows, 50, 50.001).toArray(), 2);
    Points queries = Points.of(random.doubles(2 * 20, 50, 50.001).toArray(), 2);
    for (Metric metric : List.of(Metric.L2, Metric.HAVERSINE)) {
      try (KnnIndex index = spread.kdTree(data, metric, Variant.TUNED);
          KnnIndex plain = whole.kdTree(data, metric, Variant.TUNED)) {
        Expect.same(index.search(queries, K), plain.search(queries, K));
      }
    }
  }

  /** With k above any list's size, every shard must go on to the same further lists. */
  private void ivf(Metric metric) {
    Points data = grid(wideRows, WIDE, 4);
    Points queries = grid(24, WIDE, 5);
    IvfOptions options = IvfOptions.defaults().withLists(12);
    try (IvfIndex index = spread.ivf(data, metric, options).withProbes(1);
        IvfIndex plain = whole.ivf(data, metric, options).withProbes(1)) {
      Expect.same(index.search(queries, K), plain.search(queries, K));
      Points one = SourcePoints.slice(queries, 0, 1);
      Expect.same(index.search(one, wideRows / 3), plain.search(one, wideRows / 3));
      index.add(queries);
      plain.add(queries);
      Expect.that(Arrays.equals(index.listsOfPoints(), plain.listsOfPoints()), "the same lists");
      Expect.same(index.withProbes(3).search(queries, K), plain.withProbes(3).search(queries, K));
    }
  }

  private void graph() {
    SplittableRandom random = new SplittableRandom(6);
    Shape.Rows rows = (row, axis) -> axis < 4 ? random.nextGaussian() : 0;
    Points data = Shape.tabulate(3000, WIDE, rows);
    Points queries = Shape.tabulate(100, WIDE, rows);
    try (GraphIndex index = spread.graph(data, Metric.L2, GraphOptions.defaults().withDegree(6))) {
      int beam = calibrates ? index.beam(K) : 24;
      Neighbors found = index.withBeam(beam).search(queries, K);
      new KnnReference(data, queries, Metric.L2).checkRecall(found, 0.92);
      Path file = Files.createTempFile("nearbench", ".nbi");
      try {
        index.save(file);
        try (KnnIndex opened = Indexes.open(whole, file)) {
          Expect.same(((GraphIndex) opened).withBeam(beam).search(queries, K), found);
        }
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void otherApproximate() {
    SplittableRandom random = new SplittableRandom(7);
    Points flat = Shape.UNIFORM.draw(narrowRows / 2, 2, random);
    Points flatQueries = Shape.UNIFORM.draw(30, 2, random);
    try (KnnIndex index = spread.shiftedSort(flat, Metric.L2, 3)) {
      new KnnReference(flat, flatQueries, Metric.L2).checkRecall(index.search(flatQueries, K), 0.9);
    }
    Points data = grid(4000, WIDE, 8);
    Points queries = grid(6, WIDE, 9);
    PermutationOptions options = PermutationOptions.defaults().withPivots(8).withPrefix(2);
    try (PermutationIndex index = spread.permutation(data, Metric.L2, options)) {
      KnnReference reference = new KnnReference(data, queries, Metric.L2);
      reference.check(index.withCandidates(4000).search(queries, K), reference.answer(K, 6));
    }
  }

  /** The points fit a small device, but their neighbours do not. */
  private void selfJoin() {
    Points data = grid(narrowRows / 10, 3, 12);
    try (KnnIndex index = spread.kdTree(data);
        KnnIndex plain = whole.kdTree(data)) {
      Expect.same(index.selfJoin(60), plain.selfJoin(60));
    }
  }

  /** A streamed row is checked when a search reaches it. */
  private void badRows() {
    Points data = grid(wideRows, WIDE, 10);
    Points queries = grid(40, WIDE, 11);
    Function<Points, Points> spoiled =
        points -> {
          float[] values = points.toArray();
          values[values.length - 1] = Float.NaN;
          return Points.of(values, WIDE);
        };
    BiConsumer<Points, Points> search =
        (indexed, asked) -> {
          try (KnnIndex index = spread.bruteForce(indexed)) {
            index.search(asked, K);
          }
        };
    Expect.refused(
        () -> search.accept(spoiled.apply(data), queries), "data row " + (wideRows - 1) + " ");
    Expect.refused(() -> search.accept(data, spoiled.apply(queries)), "queries row 39 ");
  }
}
