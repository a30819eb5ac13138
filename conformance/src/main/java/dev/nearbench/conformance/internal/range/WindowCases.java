package dev.nearbench.conformance.internal.range;

import dev.nearbench.Backend;
import dev.nearbench.Boxes;
import dev.nearbench.KnnIndex;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.ResidentPoints;
import dev.nearbench.Variant;
import dev.nearbench.WindowIndex;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** The cases for window queries, and for the R-tree's capacity. */
public final class WindowCases {
  private static final float UNBOUNDED = Float.POSITIVE_INFINITY;

  private WindowCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("r-tree-window", Tag.TREE);
    cases.add("touching, containing and unbounded", WindowCases::byHand);
    cases.add("refusals", WindowCases::refusals);
    int n = full ? 100_003 : 3001;
    for (Shape shape : Shape.values()) {
      cases.add("boxes, " + shape, backend -> boxes(backend, shape, n, 2, 16), shape.tags());
    }
    for (int dim : full ? new int[] {1, 3, 4, 5, 8} : new int[] {8}) {
      cases.add("boxes, dim " + dim, backend -> boxes(backend, Shape.UNIFORM, n, dim, 16));
    }
    for (int capacity : new int[] {2, 3, 10, 100, 1024}) {
      cases.add(
          "boxes, capacity " + capacity, backend -> boxes(backend, Shape.UNIFORM, n, 2, capacity));
      cases.add("points, capacity " + capacity, backend -> capacity(backend, n, capacity));
    }
    Cases kd = new Cases("kd-tree", Tag.TREE);
    for (Variant variant : Variant.values()) {
      kd.add(
          "windows, " + variant.name().toLowerCase(Locale.ROOT),
          backend -> points(Shape.NEAR_TIES, n, data -> backend.kdTree(data, Metric.L2, variant)));
    }
    return Stream.concat(cases.list().stream(), kd.list().stream()).toList();
  }

  private static void byHand(Backend backend) {
    Boxes boxes = Boxes.of(new float[] {0, 0, 1, 1, 1, 1, 2, 2, -9, -9, 9, 9, 5, 0, 5, 0}, 2);
    float beyond = Math.nextUp(1f);
    Boxes windows =
        Boxes.of(
            new float[] {
              1, 1, 1, 1, beyond, 0, 4, 1, 10, 10, 11, 11, -UNBOUNDED, -UNBOUNDED, UNBOUNDED, -0f
            },
            2);
    String expected = "[[0, 1, 2], [1, 2], [], [0, 2, 3]]";
    try (ResidentPoints corners = backend.resident(boxes.corners());
        WindowIndex index = backend.rTree(new Boxes(corners));
        Resident<Matches> found = index.overlappingResident(windows)) {
      Expect.lists(found.read(), expected);
      Expect.lists(index.overlapping(windows), expected);
      Expect.lists(index.overlapping(Boxes.of(new float[0], 2)), "[]");
    }
    try (WindowIndex index = backend.rTree(Shape.points(1, 0, Float.MIN_VALUE))) {
      Expect.lists(index.overlapping(Boxes.of(new float[] {Float.MIN_VALUE, 1}, 1)), "[[1]]");
    }
  }

  private static void refusals(Backend backend) {
    Boxes unit = Boxes.of(new float[] {0, 0, 1, 1}, 2);
    Boxes reversed = Boxes.of(new float[] {0, 0, 1, 1, 0, 3, 1, 2}, 2);
    Expect.refused(() -> backend.rTree(reversed), "data row 1", "axis 1", "lowest corner first");
    Expect.refused(() -> backend.rTree(Boxes.of(new float[] {0, UNBOUNDED}, 1)), "finite");
    Expect.refused(() -> backend.rTree(Boxes.of(new float[0], 1)), "data is empty");
    Expect.refused(() -> backend.rTree(Boxes.of(new float[18], 9)), "1 to 8", "have 9");
    Expect.refused(() -> backend.rTree(unit, 1), "capacity is 1");
    try (WindowIndex index = backend.rTree(unit);
        WindowIndex angles = backend.kdTree(Shape.points(2, 1, 1), Metric.COSINE, Variant.TUNED)) {
      Expect.refused(() -> index.overlapping(reversed), "windows row 1");
      Expect.refused(() -> index.overlapping(Boxes.of(new float[] {0, 0, Float.NaN, 1}, 2)), "NaN");
      Expect.refused(() -> index.overlapping(Boxes.of(new float[2], 1)), "dimension 1");
      Expect.refused(() -> angles.overlapping(unit), "cosine");
    }
  }

  private static void boxes(Backend backend, Shape shape, int n, int dim, int capacity) {
    Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(n + dim + capacity));
    Boxes data = between(rows, 0, n, dim, 0.05);
    try (WindowIndex index = backend.rTree(data, capacity)) {
      check(index, data.corners(), between(rows, n, 40, dim, 1));
    }
  }

  private static void capacity(Backend backend, int n, int capacity) {
    points(Shape.CLUSTERS, n, data -> backend.rTree(data, Metric.L2, capacity, Variant.TUNED));
    SplittableRandom random = new SplittableRandom(capacity);
    Points data = Shape.UNIFORM.draw(n, 3, random);
    Points queries = Shape.UNIFORM.draw(40, 3, random);
    KnnReference reference = new KnnReference(data, queries, Metric.L2);
    for (Variant variant : Variant.values()) {
      try (KnnIndex index = backend.rTree(data, Metric.L2, capacity, variant)) {
        reference.check(index.search(queries, 7), reference.answer(7, 40));
      }
    }
  }

  private static void points(Shape shape, int n, Function<Points, WindowIndex> builder) {
    Shape.Rows rows = shape.rows(n, 3, new SplittableRandom(n));
    Points data = Shape.tabulate(n, 3, rows);
    try (WindowIndex index = builder.apply(data)) {
      check(index, data, between(rows, n, 40, 3, 1));
    }
  }

  private static void check(WindowIndex index, Points data, Boxes windows) {
    RangeReference reference = RangeReference.windows(data, windows);
    reference.check(index.overlapping(windows), reference.answer(windows.size()));
  }

  /** Returns boxes that each reach from one row some of the way to the next. */
  private static Boxes between(Shape.Rows rows, int first, int count, int dim, double reach) {
    float[] corners = new float[2 * count * dim];
    for (int box = 0; box < count; box++) {
      for (int axis = 0; axis < dim; axis++) {
        double from = rows.at(first + box, axis);
        double to = from + reach * (rows.at(first + box + 1, axis) - from);
        corners[2 * box * dim + axis] = (float) Math.min(from, to);
        corners[(2 * box + 1) * dim + axis] = (float) Math.max(from, to);
      }
    }
    return Boxes.of(corners, dim);
  }
}
