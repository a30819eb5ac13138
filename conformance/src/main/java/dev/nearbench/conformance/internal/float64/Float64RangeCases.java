package dev.nearbench.conformance.internal.float64;

import dev.nearbench.Backend;
import dev.nearbench.Boxes;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.SearchOptions;
import dev.nearbench.SpatialIndex;
import dev.nearbench.WindowIndex;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Float64 points and filters, for one index's radius and window queries. */
public record Float64RangeCases(IndexType type, Map<String, String> params) {
  private static final SearchOptions ALL = SearchOptions.defaults();

  public void addTo(Cases cases, boolean full) {
    for (Float64Shape shape : Float64Shape.values()) {
      if (!shape.metric().equals(Metric.INNER_PRODUCT)) {
        cases.add(
            "float64, " + shape,
            backend -> check(backend, shape, full ? 4001 : 1801),
            shape.tags());
      }
    }
    cases.add("filters", this::filters);
    if (!type.dimensions().equals(Dimensions.ANY)) {
      cases.add("float64 windows", this::windows);
    }
  }

  /** Runs each float64 kernel once, on a little data. */
  public static void tour(Backend backend) {
    Points data = Float64Shape.DECIMAL_LATTICE.draw(70, new SplittableRandom(5));
    Float64Reference reference = new Float64Reference(data, data, Metric.L2, ALL);
    try (SpatialIndex tree = backend.kdTree(data)) {
      reference.check(tree.selfJoin(1), 1);
      reference.check(tree.selfWithin(0.2), tree.selfCountWithin(0.2, ALL), 0.2);
    }
  }

  /** The first radius is exactly the distance of a checked pair. */
  private void check(Backend backend, Float64Shape shape, int n) {
    Points data = shape.draw(n, new SplittableRandom(shape.name().hashCode()));
    Float64Reference reference = new Float64Reference(data, data, shape.metric(), ALL);
    try (RadiusIndex index = build(backend, data, shape.metric())) {
      for (double radius : new double[] {reference.distanceAt(n - 1, 9), 0}) {
        reference.check(index.selfWithin(radius), index.selfCountWithin(radius, ALL), radius);
      }
      Points queries = shape.draw(5, new SplittableRandom(99));
      double everything = Double.POSITIVE_INFINITY;
      Expect.that(
          index.within(queries, everything).ids().length == 5 * n
              && IntStream.of(index.countWithin(queries, everything)).allMatch(count -> count == n),
          "an infinite radius to hold every point");
    }
  }

  private void filters(Backend backend) {
    SplittableRandom random = new SplittableRandom(4);
    Points whole = Shape.tabulate(2000, 3, (row, j) -> random.nextInt(20));
    Points queries = Shape.tabulate(30, 3, (row, j) -> random.nextInt(20));
    for (Points data : List.of(whole, Points.of(whole.toDoubleArray(), 3))) {
      try (RadiusIndex index = build(backend, data, Metric.L1)) {
        for (double share : new double[] {0.5, 0.01, 0}) {
          BitSet allowed = new BitSet();
          IntStream.range(0, 2000).filter(id -> random.nextDouble() < share).forEach(allowed::set);
          SearchOptions options = ALL.withAllowed(allowed);
          new Float64Reference(data, queries, Metric.L1, options)
              .check(index.within(queries, 4, options), index.countWithin(queries, 4, options), 4);
          new Float64Reference(data, data, Metric.L1, options)
              .check(index.selfWithin(4, options), index.selfCountWithin(4, options), 4);
        }
      }
    }
  }

  /** Every side here is nearer to a point or a box than float32 can tell. */
  private void windows(Backend backend) {
    double at = 5e6;
    Boxes windows =
        new Boxes(
            Points.of(
                new double[] {at, 0, at + 1e-4, 9, at + 1e-9, 0, Double.POSITIVE_INFINITY, 9}, 4));
    Points points =
        Points.of(
            new double[] {at, 1, at + 1e-4, 1, at + 1.00001e-4, 1, 0, 1, 1, 1, 2, 1, 3, 1}, 2);
    Boxes boxes =
        new Boxes(
            Points.of(new double[] {0, 0, at, 1, 0, 0, at - 1e-9, 1, at + 2e-4, 0, 2 * at, 1}, 4));
    try (SpatialIndex ofPoints = (SpatialIndex) build(backend, points, Metric.L2);
        SpatialIndex ofFloats =
            (SpatialIndex) build(backend, Shape.points(2, 5e6f, 1, 5e6f + 1, 1), Metric.L2);
        WindowIndex ofBoxes = backend.rTree(boxes)) {
      Expect.lists(ofPoints.overlapping(windows), "[[0, 1], [1, 2]]");
      Expect.lists(ofFloats.overlapping(windows), "[[0], [1]]");
      Expect.lists(ofBoxes.overlapping(windows), "[[0], [2]]");
      Expect.refused(
          () -> ofPoints.overlapping(new Boxes(Points.of(new double[] {at + 1e-9, 0, at, 1}, 4))),
          "lowest corner first");
    }
  }

  private RadiusIndex build(Backend backend, Points data, Metric metric) {
    return type.radiusSearch().orElseThrow().builder().build(backend, data, metric, params);
  }
}
