package dev.nearbench.conformance.internal.permutation;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.ResidentPoints;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The cases for {@code permutation}. Agreeing with one model makes all backends agree. */
public final class PermutationCases {
  static final PermutationOptions SMALL =
      PermutationOptions.defaults().withPivots(100).withPrefix(9);

  private PermutationCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("permutation");
    cases.add("refusals", PermutationCases::refusals);
    cases.add("exact with every candidate", PermutationCases::exactAtTheLimit);
    cases.add("farthest-first", PermutationCases::farthestFirst);
    cases.add("resident data and self-join", PermutationCases::resident);
    cases.addReopening("phases", PermutationCases::phases);
    for (Shape shape : Shape.values()) {
      add(cases, shape, 1500, 9, Metric.L2, SMALL);
    }
    for (String metric :
        full ? List.of("l1", "linf", "cosine", "l3", "l0.5") : List.of("l1", "cosine", "l3")) {
      add(cases, Shape.UNIFORM, 1500, 20, Metric.parse(metric), SMALL);
    }
    for (PermutationOptions.Selection selection : PermutationOptions.Selection.values()) {
      PermutationOptions options = PermutationOptions.defaults().withSelection(selection);
      add(cases, Shape.CLUSTERS, 9000, 4, Metric.L2, options.withPivots(full ? 4099 : 300));
      add(cases, Shape.DUPLICATES, 1300, 2, Metric.L2, options.withPivots(1300).withPrefix(1));
      add(cases, Shape.UNIFORM, 200, 3, Metric.L2, options.withPrefix(40).withPivots(40));
      if (full) {
        add(cases, Shape.UNIFORM, 5000, 3, Metric.L1, options.withPivots(2000).withPrefix(1024));
      }
    }
    if (full) {
      add(cases, Shape.CLUSTERS, 200_000, 128, Metric.L2, PermutationOptions.defaults());
      add(cases, Shape.UNIFORM, 66_000, 2, Metric.L2, SMALL.withPivots(65_536));
    }
    ConstructionCases.addTo(cases);
    return cases.list();
  }

  private static void add(
      Cases cases, Shape shape, int n, int dim, Metric metric, PermutationOptions options) {
    String name =
        shape
            + ", n "
            + n
            + ", dim "
            + dim
            + ", "
            + metric
            + ", "
            + options.prefix()
            + " of "
            + options.pivots()
            + " by "
            + options.selection();
    cases.add(
        name,
        backend -> {
          Shape.Rows rows = shape.rows(n, dim, new SplittableRandom(name.hashCode()));
          Points data = Shape.tabulate(n, dim, rows);
          Points queries = Shape.tabulate(20, dim, (row, j) -> rows.at(n + row, j));
          try (PermutationIndex index = backend.permutation(data, metric, options)) {
            PermutationModel model = new PermutationModel(data, index.permutations());
            model.checkPrefixes(300);
            KnnReference reference = new KnnReference(data, queries, metric);
            KnnReference.Answers answers = reference.answer(7, 20);
            // With exactly k candidates, a single wrong candidate changes the result.
            for (PermutationIndex view :
                List.of(index, index.withCandidates(7), index.withCandidates(n - 3))) {
              Neighbors found = view.search(queries, 7);
              model.checkSearch(queries, found, view.candidates(7), 20);
              reference.grade(found, answers);
            }
          }
        },
        shape.tags());
  }

  private static void refusals(Backend backend) {
    Expect.refused(() -> backend.permutation(Shape.points(2)), "data is empty");
    Expect.refused(() -> backend.permutation(Shape.points(2, 0, 0, Float.NaN, 1)), "data row 1");
    Expect.refused(
        () -> backend.permutation(Shape.points(1, 1, 0), Metric.COSINE, SMALL),
        "data row 1",
        "zero");
    Expect.refused(() -> SMALL.withPivots(0), "pivots is 0");
    Expect.refused(() -> SMALL.withPrefix(1025), "prefix is 1025");
    PermutationIndex index = backend.permutation(Shape.line(3));
    Expect.refused(() -> index.search(Shape.line(1), 4), "k is 4", "n is 3");
    Expect.refused(() -> index.search(Shape.points(1, 0, Float.NaN), 1), "queries row 1");
    Expect.refused(() -> index.withCandidates(0), "candidates is 0");
    Expect.refused(
        () -> backend.permutation(Shape.line(4), index.permutations()), "3 objects", "has 4");
    Expect.ids(index.search(Shape.points(1), 1));
    index.withCandidates(2).close();
    Expect.closed(index::permutations);
    Expect.closed(() -> index.selfJoin(1));
  }

  private static void exactAtTheLimit(Backend backend) {
    SplittableRandom random = new SplittableRandom(51);
    for (int n : new int[] {1, 7, 4097}) {
      Points data = Shape.UNIFORM.draw(n, 5, random);
      Points queries = Shape.UNIFORM.draw(9, 5, random);
      KnnReference reference = new KnnReference(data, queries, Metric.L2);
      try (PermutationIndex index = backend.permutation(data)) {
        reference.check(index.withCandidates(1).search(queries, n), reference.answer(n, 9));
        reference.check(index.withCandidates(2 * n).search(queries, 1), reference.answer(1, 9));
      }
    }
  }

  /** The data is no larger than the sample, so each pivot must be the farthest of all. */
  private static void farthestFirst(Backend backend) {
    PermutationOptions options =
        SMALL.withPivotChoice(PermutationOptions.PivotChoice.FARTHEST_FIRST);
    for (Shape shape : List.of(Shape.UNIFORM, Shape.DUPLICATES)) {
      Points data = shape.draw(4500, 6, new SplittableRandom(52));
      Distances distances = new Distances(data, data, Metric.L2);
      try (PermutationIndex index = backend.permutation(data, Metric.L2, options)) {
        Permutations table = index.permutations();
        new PermutationModel(data, table).checkPrefixes(10);
        double[] nearest = new double[data.size()];
        Arrays.fill(nearest, Double.MAX_VALUE);
        for (int pivot : table.pivots()) {
          Expect.that(
              Arrays.stream(nearest).allMatch(other -> other <= nearest[pivot]),
              "pivot " + pivot + " to be the farthest point");
          Arrays.setAll(nearest, id -> Math.min(nearest[id], distances.distance(id, pivot)));
        }
      }
    }
  }

  private static void resident(Backend backend) {
    Points data = Shape.CLUSTERS.draw(900, 8, new SplittableRandom(53));
    ResidentPoints there = backend.resident(data);
    float[] overwritten = data.toArray();
    try (PermutationIndex shared = backend.permutation(there, Metric.COSINE, SMALL);
        PermutationIndex copied =
            backend.permutation(Points.of(overwritten, 8), Metric.COSINE, SMALL);
        Resident<Neighbors> found = shared.searchResident(there, 3);
        KnnIndex exact = backend.bruteForceMerge(data, Metric.COSINE)) {
      there.close();
      Arrays.fill(overwritten, 1);
      Expect.same(found.read(), copied.search(data, 3));
      Expect.same(shared.selfJoin(3), copied.selfJoin(3));
      Expect.same(shared.withCandidates(900).selfJoin(3), exact.selfJoin(3));
    }
  }

  private static void phases(BackendUnderTest subject) {
    List<String> phases = new ArrayList<>();
    try (Backend backend = subject.open(BackendUnderTest.recording(phases))) {
      backend.permutation(Shape.line(50)).search(Shape.line(2), 1);
    }
    List<String> expected =
        List.of("pivots", "prefixes", "distances", "selection", "inverted-file");
    Expect.that(phases.equals(expected), expected + ", not " + phases);
  }
}
