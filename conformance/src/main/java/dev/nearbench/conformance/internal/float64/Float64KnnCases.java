package dev.nearbench.conformance.internal.float64;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.ResidentPoints;
import dev.nearbench.SearchOptions;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Float64 points and filters, for one kNN index. */
public record Float64KnnCases(IndexType type, Map<String, String> params) {
  private static final SearchOptions ALL = SearchOptions.defaults();

  public void addTo(Cases cases, boolean full) {
    cases.add("filters", this::filters);
    cases.add("refusals of filters", this::filterRefusals);
    cases.add("refusals in float64", this::refusals);
    if (!type.exact()) {
      cases.add("float64, recall", this::recall);
      return;
    }
    for (Float64Shape shape : Float64Shape.values()) {
      if (type.serves(shape.metric())) {
        cases.add(
            "float64, " + shape,
            backend -> check(backend, shape, full ? 9001 : 1801),
            shape.tags());
      }
    }
    cases.add("float64 queries of float32 data", this::mixed);
    cases.add("float64, known places", this::places);
    cases.addReopening("float64 in batches, with a large k", this::batches);
    if (type.dimensions().equals(Dimensions.ANY)) {
      cases.add("float64, far sites in 70 dimensions", this::wide);
    }
  }

  private void check(Backend backend, Float64Shape shape, int n) {
    SplittableRandom random = new SplittableRandom(shape.name().hashCode());
    Points data = shape.draw(n, random);
    Points queries = shape.draw(45, random);
    try (KnnIndex index = build(backend, data, shape.metric())) {
      new Float64Reference(data, data, shape.metric(), ALL).check(index.selfJoin(5), 5);
      new Float64Reference(data, queries, shape.metric(), ALL).check(index.search(queries, 6), 6);
    }
  }

  private void wide(Backend backend) {
    Points data = Float64Shape.FAR_SITES.draw(1700, 70, new SplittableRandom(1));
    try (KnnIndex index = build(backend, data, Metric.L2)) {
      new Float64Reference(data, data, Metric.L2, ALL).check(index.selfJoin(5), 5);
    }
  }

  private void batches(BackendUnderTest subject) {
    SplittableRandom random = new SplittableRandom(2);
    Points data = Float64Shape.ONE_SITE.draw(2500, random);
    Points few = Float64Shape.ONE_SITE.draw(3, random);
    try (Backend backend = subject.open(BackendOptions.defaults().withScratchBytes(1 << 20));
        ResidentPoints resident = backend.resident(data);
        KnnIndex index = build(backend, resident, Metric.L2);
        Resident<Neighbors> all = index.searchResident(few, 2500)) {
      Expect.that(
          Arrays.equals(resident.toDoubleArray(), data.toDoubleArray()),
          "resident points to keep their digits");
      new Float64Reference(data, data, Metric.L2, ALL).check(index.selfJoin(5), 5);
      Expect.same(index.search(resident, 6), index.search(data, 6));
      new Float64Reference(data, few, Metric.L2, ALL).check(all.read(), 2500);
      Expect.that(
          index.search(Points.of(new double[0], 3), 2).queries() == 0, "no rows for no queries");
    }
  }

  /** In float32 the query is halfway between the points. */
  private void mixed(Backend backend) {
    try (KnnIndex index = build(backend, Shape.points(3, 1e7f, 0, 0, 1e7f + 2, 0, 0), Metric.L2)) {
      Neighbors found = index.search(Points.of(new double[] {1e7 + 1.25, 0, 0}, 3), 2);
      Expect.ids(found, 1, 0);
      Expect.distances(found, 0.75f, 1.25f);
    }
  }

  /** The distances are fractions of a great circle, and copies by another name are at 0. */
  private void places(Backend backend) {
    Points data = Shape.points(2, 0, 180, 90, 10, 0, -179, 0, 0);
    try (KnnIndex index = build(backend, data, Metric.HAVERSINE)) {
      Neighbors found = index.search(Shape.points(2, 0, -180), 4);
      double degree = 6_371_008.8 * Math.PI / 180;
      Expect.ids(found, 0, 2, 1, 3);
      Expect.distances(found, 0, (float) degree, (float) (90 * degree), (float) (180 * degree));
      Expect.distances(index.search(Shape.points(2, 90, -77), 1), 0);
    }
  }

  private void recall(Backend backend) {
    SplittableRandom random = new SplittableRandom(3);
    for (Float64Shape shape :
        List.of(Float64Shape.ONE_SITE, Float64Shape.FAR_SITES, Float64Shape.WHOLE_EARTH)) {
      Points data = shape.draw(1800, random);
      try (KnnIndex index = build(backend, data, shape.metric())) {
        double recall =
            new Float64Reference(data, data, shape.metric(), ALL).recall(index.selfJoin(5));
        // The site at the origin is not searched again, and is smaller than a cell of a Morton
        // order.
        double floor = shape == Float64Shape.FAR_SITES ? 0.6 : 0.8;
        Expect.that(recall > floor, "a recall above " + floor + " on " + shape + ", not " + recall);
      }
    }
  }

  /**
   * Whole numbers are scored exactly in float32 too, so one reference serves both precisions, ties
   * included.
   */
  private void filters(Backend backend) {
    Metric metric = type.serves(Metric.L1) ? Metric.L1 : Metric.INNER_PRODUCT;
    SplittableRandom random = new SplittableRandom(4);
    Points whole = Shape.tabulate(2000, 3, (row, j) -> random.nextInt(40));
    Points queries = Shape.tabulate(30, 3, (row, j) -> random.nextInt(40));
    for (Points data : List.of(whole, Points.of(whole.toDoubleArray(), 3))) {
      try (KnnIndex index = build(backend, data, metric)) {
        for (int oneIn : new int[] {2, 2, 300}) {
          BitSet allowed = new BitSet();
          IntStream.iterate(random.nextInt(oneIn), id -> id < 2000, id -> id + oneIn)
              .forEach(allowed::set);
          SearchOptions options = ALL.withAllowed(allowed);
          allowed.clear();
          grade(
              new Float64Reference(data, queries, metric, options),
              index.search(queries, 5, options));
          grade(new Float64Reference(data, data, metric, options), index.selfJoin(5, options));
        }
      }
    }
  }

  private void grade(Float64Reference reference, Neighbors found) {
    if (type.exact()) {
      reference.check(found, 5);
    } else {
      Expect.that(reference.recall(found) > 0.8, "a recall above 0.8 under a filter");
    }
  }

  private void filterRefusals(Backend backend) {
    Points data = Shape.tabulate(5, 3, (row, j) -> row);
    SearchOptions two = ALL.withAllowed(BitSet.valueOf(new long[] {0b10010}));
    try (KnnIndex index = build(backend, data, Metric.L2)) {
      Expect.ids(index.search(Shape.points(3, 3, 3, 3), 2, two), 4, 1);
      Expect.ids(index.selfJoin(1, two), 1, 4, 1, 4, 1);
      Expect.refused(() -> index.search(data, 3, two), "k is 3", "allowed points is 2");
      Expect.refused(() -> index.selfJoin(2, two), "its own neighbour");
      Expect.refused(
          () -> index.search(data, 1, ALL.withAllowed(new BitSet())), "allowed points is 0");
      Expect.refused(
          () -> index.search(data, 1, ALL.withAllowed(BitSet.valueOf(new long[] {0b100001}))),
          "id 5",
          "n is 5");
    }
  }

  private void refusals(Backend backend) {
    Expect.refused(
        () -> build(backend, Points.of(new double[] {0, 0, 0, 1, Double.NaN, 2}, 3), Metric.L2),
        "data row 1",
        "coordinate 1",
        "finite");
    Expect.refused(
        () -> build(backend, Points.of(new double[] {0, 0, 0, 1, 2, 1e200}, 3), Metric.L2),
        "data row 1",
        "overflow");
    Expect.refused(
        () -> build(backend, Points.of(new double[] {1, 0, 0, 0, 0, 0}, 3), Metric.COSINE),
        "data row 1",
        "zero vector");
    Expect.refused(
        () -> build(backend, Shape.points(2, 0, 0, 120, 45), Metric.HAVERSINE),
        "data row 1",
        "latitude 120");
    Expect.refused(() -> build(backend, Shape.points(3, 0, 0, 0), Metric.HAVERSINE), "dimension 3");
    Expect.refused(
        () -> build(backend, Shape.points(3, 0, 0, 0), Metric.periodic(1, 2)), "2 lengths");
    try (KnnIndex index =
        build(backend, Points.of(new double[] {0, 0, 0, 1, 1, 1}, 3), Metric.L2)) {
      Expect.refused(
          () ->
              index.search(Points.of(new double[] {0, 0, 0, 0, 0, Double.NEGATIVE_INFINITY}, 3), 1),
          "queries row 1",
          "finite");
    }
  }

  private KnnIndex build(Backend backend, Points data, Metric metric) {
    return type.build(backend, data, metric, params);
  }
}
