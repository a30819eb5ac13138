package dev.nearbench.conformance.internal.range;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.Resident;
import dev.nearbench.ResidentPoints;
import dev.nearbench.conformance.internal.float64.Float64RangeCases;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.kdtree.KdTreeType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** All cases for one algorithm's radius search. */
public record RadiusCases(IndexType type, Map<String, String> params) {

  public List<ConformanceCase> all(String suffix, boolean full) {
    Cases cases = Cases.of(type, suffix);
    cases.add("radius boundary", this::boundary, Tag.ZERO_DISTANCE);
    cases.add("self-join and duplicates", this::duplicates, Tag.ZERO_DISTANCE, Tag.GROUP_SIZE);
    cases.add("refusals", this::refusals);
    if (params.isEmpty()) {
      new Float64RangeCases(type, params).addTo(cases, full);
    }
    cases.add("no queries and no matches", this::empty);
    cases.add("resident data and results", this::resident);
    // Only the k-d tree counts so many without visiting each.
    if (full || type == KdTreeType.INSTANCE) {
      cases.add("more matches than a result takes", this::hugeResult);
    }
    cases.addReopening("least scratch memory", this::minScratch, Tag.GROUP_SIZE, Tag.SLICED_LAUNCH);
    cases.addReopening("use after close", this::closing);
    for (Metric metric : List.of(Metric.L1, Metric.LINF, Metric.COSINE, Metric.lp(3))) {
      add(cases, Shape.UNIFORM, 3000, 50, 3, 20, metric);
    }
    for (Shape shape : Shape.values()) {
      add(cases, shape, full ? 100_003 : 3001, full ? 515 : 40, 3, 150, Metric.L2);
    }
    add(cases, Shape.CLUSTERS, 2100, 130, Math.min(100, type.dimensions().max()), 9, Metric.L2);
    if (type.usesProductFilter()) {
      for (Shape shape : Shape.values()) {
        add(cases, shape, full ? 50_001 : 4500, 40, full ? 100 : 12, 20, Metric.L2);
      }
      add(cases, Shape.CLUSTERS, 4500, 40, 12, 20, Metric.COSINE);
      // About half of these queries have more matches than the filter has room for.
      add(cases, Shape.UNIFORM, 4500, 140, 12, 500, Metric.L2);
    }
    add(cases, Shape.UNIFORM, 1000, full ? 300_000 : 5000, 2, 3, Metric.L2);
    if (full) {
      add(cases, Shape.UNIFORM, 1_000_000, 5, 2, 600_000, Metric.L2);
    }
    return cases.list();
  }

  /** The radius is a distance that occurs, so that points lie on the boundary. */
  private void add(Cases cases, Shape shape, int n, int count, int dim, int about, Metric metric) {
    String name =
        shape
            + ", n "
            + n
            + ", queries "
            + count
            + ", dim "
            + dim
            + ", about "
            + about
            + " each, "
            + metric;
    cases.add(
        name,
        backend -> {
          Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(name.hashCode()));
          Points data = Shape.tabulate(n, dim, rows);
          Points queries = Shape.tabulate(count, dim, (row, j) -> rows.at(n + row, j));
          KnnReference nearest = new KnnReference(data, queries, metric);
          check(
              backend, data, queries, metric, nearest.medianKthDistance(nearest.answer(about, 3)));
        },
        shape.tags());
  }

  private void check(Backend backend, Points data, Points queries, Metric metric, float radius) {
    RangeReference reference = RangeReference.balls(data, queries, metric, radius);
    RangeReference.Answers answers = reference.answer(data.size() > 50_000 ? 40 : 300);
    try (RadiusIndex index = build(backend, data, metric)) {
      Matches found = index.within(queries, radius);
      reference.check(found, answers);
      Expect.that(
          Arrays.equals(
              index.countWithin(queries, radius),
              IntStream.range(0, queries.size()).map(found::count).toArray()),
          "the counts to be those of the lists");
    }
  }

  private RadiusIndex build(Backend backend, Points data, Metric metric) {
    return type.radiusSearch().orElseThrow().builder().build(backend, data, metric, params);
  }

  private RadiusIndex build(Backend backend, Points data) {
    return build(backend, data, Metric.L2);
  }

  private void boundary(Backend backend) {
    Points origin = Shape.points(2, 0, 0);
    try (RadiusIndex index = build(backend, Shape.points(2, 0, 0, 3, 4, 6, 8))) {
      Expect.lists(index.within(origin, 5), "[[0, 1]]");
      Expect.lists(index.within(origin, Math.nextDown(5f)), "[[0]]");
      Expect.lists(index.within(origin, 0), "[[0]]");
      Matches all = index.within(Shape.points(2, 6, 8, 0, 0), Float.POSITIVE_INFINITY);
      Expect.lists(all, "[[2, 1, 0], [0, 1, 2]]");
      Expect.that(
          Arrays.equals(all.distances(), new float[] {0, 5, 10, 0, 5, 10})
              && Arrays.equals(all.offsets(), new long[] {0, 3, 6})
              && Arrays.equals(all.ids(), new int[] {2, 1, 0, 0, 1, 2}),
          "the arrays to be those of the lists");
    }
    try (RadiusIndex index = build(backend, Shape.points(2, 1, 1))) {
      Expect.lists(index.within(origin, 1.4142135f), "[[0]]");
    }
    try (RadiusIndex index = build(backend, Shape.points(1, 0.4f, 0.6f))) {
      Expect.lists(index.within(Shape.points(1, 0), 0.5f), "[[0]]");
    }
  }

  private void duplicates(Backend backend) {
    try (RadiusIndex index = build(backend, Shape.points(2, 0, 0, 5, 0, 0, 0, 1, 0))) {
      Expect.lists(index.selfWithin(1), "[[2, 3], [], [0, 3], [0, 2]]");
    }
    Points data = Shape.tabulate(100_000, 2, (row, j) -> row >= 50_000 && j == 0 ? 1 : 0);
    try (RadiusIndex index = build(backend, data)) {
      Expect.that(
          Arrays.equals(
              index.within(Shape.points(2, 0.75f, 0), 0.5f).ids(),
              IntStream.range(50_000, 100_000).toArray()),
          "every duplicate, in order");
    }
  }

  private void refusals(Backend backend) {
    Expect.refused(() -> build(backend, Shape.line(3), Metric.INNER_PRODUCT), "metric ip");
    Expect.refused(() -> build(backend, Shape.points(2)), "data is empty");
    Expect.refused(() -> build(backend, Shape.points(2, 0, 0, Float.NaN, 1)), "data row 1");
    try (RadiusIndex index = build(backend, Shape.line(5))) {
      Expect.refused(() -> index.within(Shape.line(1), -1), "radius is -1");
      Expect.refused(() -> index.countWithin(Shape.line(1), Float.NaN), "radius is NaN");
      Expect.refused(() -> index.within(Shape.points(2, 0, 0), 1), "dimension 2", "dimension 1");
      Expect.refused(() -> index.within(Shape.points(1, 0, Float.NaN), 1), "queries row 1");
    }
  }

  private void empty(Backend backend) {
    try (RadiusIndex index = build(backend, Shape.line(5));
        Resident<Matches> none = index.withinResident(Shape.points(1), 1)) {
      Expect.lists(none.read(), "[]");
      Expect.lists(index.within(Shape.points(1), 1), "[]");
      Expect.lists(index.within(Shape.points(1, -9, 9), 1), "[[], []]");
      Expect.that(index.countWithin(Shape.points(1), 1).length == 0, "no counts");
    }
  }

  private void resident(Backend backend) {
    try (ResidentPoints data = backend.resident(Shape.line(9));
        ResidentPoints queries = backend.resident(Shape.points(1, 8, 2.25f));
        RadiusIndex index = build(backend, data);
        Resident<Matches> found = index.withinResident(queries, 1.5f);
        Resident<int[]> counts = index.countWithinResident(queries, 1.5f)) {
      Expect.lists(index.within(queries, 0), "[[8], []]");
      Expect.lists(found.read(), "[[8, 7], [2, 3, 1]]");
      Expect.that(Arrays.equals(counts.read(), new int[] {2, 3}), "counts of 2 and 3");
    }
  }

  private void hugeResult(Backend backend) {
    try (RadiusIndex index = build(backend, Shape.tabulate(70_000, 2, (row, j) -> 1))) {
      Expect.refused(() -> index.selfWithin(1), "matches", "smaller radius");
    }
  }

  private void minScratch(BackendUnderTest subject) {
    try (Backend backend = subject.open(BackendOptions.defaults().withScratchBytes(1 << 20))) {
      SplittableRandom random = new SplittableRandom(21);
      Points data = Shape.UNIFORM.draw(2000, 2, random);
      Points queries = Shape.UNIFORM.draw(9000, 2, random);
      check(backend, data, queries, Metric.L2, 0.06f);
      try (RadiusIndex index = build(backend, data);
          Resident<Matches> chunked = index.withinResident(queries, 0.06f)) {
        Expect.that(
            Arrays.equals(chunked.read().ids(), index.within(queries, 0.06f).ids()),
            "a resident result to be the same");
      }
      check(backend, Shape.line(40_000), Shape.points(1, 0, -1e9f, 20_000), Metric.L2, 35_000);
    }
  }

  private void closing(BackendUnderTest subject) {
    Backend backend = subject.open(BackendOptions.defaults());
    RadiusIndex index = build(backend, Shape.line(9));
    RadiusIndex orphan = build(backend, Shape.line(9));
    Resident<Matches> found = index.withinResident(Shape.line(1), 1);
    index.close();
    index.close();
    Expect.closed(() -> index.within(Shape.line(1), 1));
    Expect.lists(found.read(), "[[0, 1]]");
    backend.close();
    Expect.closed(found::read);
    Expect.closed(() -> orphan.selfWithin(1));
    found.close();
    orphan.close();
  }
}
