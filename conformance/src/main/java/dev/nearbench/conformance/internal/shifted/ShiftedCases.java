package dev.nearbench.conformance.internal.shifted;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.List;
import java.util.SplittableRandom;

/** The cases for {@code shifted-sort}. Agreeing with one model makes all backends agree. */
public final class ShiftedCases {
  private ShiftedCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("shifted-sort", Tag.TREE);
    cases.add("refusals", ShiftedCases::refusals);
    cases.add("exact when k is n", ShiftedCases::exactAtTheLimit);
    cases.add("self-join and duplicates", ShiftedCases::duplicates, Tag.ZERO_DISTANCE);
    cases.add("recall", backend -> recall(backend, full ? 1_000_000 : 20_000));
    cases.addReopening("batches change nothing", ShiftedCases::batches);
    for (Shape shape : Shape.values()) {
      add(cases, shape, 3, 7, 5, Metric.L2);
    }
    for (int dim : full ? new int[] {2, 4, 5, 6, 7, 8} : new int[] {2, 8}) {
      add(cases, Shape.UNIFORM, dim, 7, 4, Metric.L2);
    }
    for (int k : full ? new int[] {1, 16, 17, 50, 121, 122, 1000} : new int[] {50, 300}) {
      add(cases, Shape.CLUSTERS, 3, k, 5, Metric.L2);
    }
    add(cases, Shape.UNIFORM, 3, 7, 1, Metric.L1);
    add(cases, Shape.UNIFORM, 3, 7, 32, Metric.L2);
    return cases.list();
  }

  private static void add(Cases cases, Shape shape, int dim, int k, int shifts, Metric metric) {
    String name = shape + ", dim " + dim + ", k " + k + ", shifts " + shifts + ", " + metric;
    cases.add(
        name,
        backend -> {
          int n = 3001;
          Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(name.hashCode()));
          Points data = Shape.tabulate(n, dim, rows);
          Points queries = Shape.tabulate(40, dim, (row, j) -> rows.at(n + row, j));
          try (KnnIndex index = backend.shiftedSort(data, metric, shifts)) {
            Neighbors found = index.search(queries, k);
            Expect.ids(
                found,
                new ShiftedModel(data, shifts)
                    .search(queries, k, new Distances(data, queries, metric)));
            accuracy(found, data, queries, metric);
          }
        },
        shape.tags());
  }

  private static void refusals(Backend backend) {
    Points pair = Shape.points(2, 0, 0, 1, 1);
    Expect.refused(() -> backend.shiftedSort(Shape.line(3)), "2 to 8", "use kd-tree");
    Expect.refused(() -> backend.shiftedSort(Points.of(new float[17], 17)), "use brute-force");
    Expect.refused(() -> backend.shiftedSort(pair, Metric.L2, 0), "shifts is 0");
    Expect.refused(() -> backend.shiftedSort(Shape.points(2)), "data is empty");
    Expect.refused(() -> backend.shiftedSort(Shape.points(2, 0, 0, Float.NaN, 1)), "data row 1");
    try (KnnIndex index = backend.shiftedSort(pair)) {
      Expect.refused(() -> index.search(pair, 3), "k is 3", "n is 2");
      Expect.ids(index.search(Shape.points(2), 1));
    }
  }

  private static void exactAtTheLimit(Backend backend) {
    SplittableRandom random = new SplittableRandom(31);
    for (int n : new int[] {1, 7, 300}) {
      Points data = Shape.UNIFORM.draw(n, 3, random);
      Points queries = Shape.MIXED_ROW_SCALES.draw(20, 3, random);
      Metric metric = n == 7 ? Metric.COSINE : Metric.L2;
      KnnReference reference = new KnnReference(data, queries, metric);
      try (KnnIndex index = backend.shiftedSort(data, metric, 2)) {
        reference.check(index.search(queries, n), reference.answer(n, 20));
      }
    }
  }

  private static void duplicates(Backend backend) {
    try (KnnIndex index = backend.shiftedSort(Shape.tabulate(4, 3, (row, j) -> 7))) {
      Expect.ids(index.selfJoin(1), 1, 0, 0, 0);
    }
  }

  /** On uniform points, five shifts have a recall at 10 of about 0.98, and one shift far less. */
  private static void recall(Backend backend, int n) {
    SplittableRandom random = new SplittableRandom(32);
    Points data = Shape.UNIFORM.draw(n, 3, random);
    Points queries = Shape.UNIFORM.draw(5000, 3, random);
    try (KnnIndex five = backend.shiftedSort(data);
        KnnIndex one = backend.shiftedSort(data, Metric.L2, 1)) {
      KnnReference.Accuracy many = accuracy(five.search(queries, 10), data, queries, Metric.L2);
      KnnReference.Accuracy few = accuracy(one.search(queries, 10), data, queries, Metric.L2);
      Expect.that(
          many.recall().mean() > 0.95 && many.distanceRatio() < 1.03, "a good result, not " + many);
      Expect.that(
          few.recall().mean() < 0.8 && few.distanceRatio() > 1.1, "a poor result, not " + few);
    }
  }

  private static void batches(BackendUnderTest subject) {
    SplittableRandom random = new SplittableRandom(33);
    Points data = Shape.UNIFORM.draw(5000, 3, random);
    Points queries = Shape.OUTLIERS.draw(5000, 3, random);
    try (Backend small = subject.open(BackendOptions.defaults().withScratchBytes(1 << 20));
        KnnIndex batched = small.shiftedSort(data);
        KnnIndex whole = subject.backend().shiftedSort(data);
        Resident<Neighbors> found = whole.searchResident(queries, 7)) {
      Expect.same(batched.search(queries, 7), found.read());
    }
  }

  private static KnnReference.Accuracy accuracy(
      Neighbors found, Points data, Points queries, Metric metric) {
    KnnReference reference = new KnnReference(data, queries, metric);
    return reference.grade(found, reference.answer(found.k(), 200));
  }
}
