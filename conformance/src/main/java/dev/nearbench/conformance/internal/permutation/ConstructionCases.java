package dev.nearbench.conformance.internal.permutation;

import static dev.nearbench.conformance.internal.permutation.PermutationCases.SMALL;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Hybrid;
import dev.nearbench.Metric;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.backend.StandardBackend;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** The other ways to build a permutation index: streamed through a device, and hybrid. */
final class ConstructionCases {
  private static final BackendOptions MIN_SCRATCH =
      BackendOptions.defaults().withScratchBytes(1 << 20);
  private static final PermutationOptions FARTHEST_FIRST =
      SMALL.withPivotChoice(PermutationOptions.PivotChoice.FARTHEST_FIRST);

  private ConstructionCases() {}

  static void addTo(Cases cases) {
    cases.addReopening("data that streams through", ConstructionCases::streamed);
    cases.addReopening("hybrid construction", ConstructionCases::hybrid);
    cases.add("hybrid refusals", ConstructionCases::hybridRefusals);
  }

  /** The data is over four times the least scratch budget. */
  private static void streamed(BackendUnderTest subject) {
    SplittableRandom random = new SplittableRandom(54);
    Points data = Shape.tabulate(17_000, 64, (row, j) -> 1 + random.nextInt(2));
    Points queries = Shape.tabulate(50, 64, (row, j) -> 1 + random.nextInt(2));
    try (Backend small = subject.open(MIN_SCRATCH)) {
      for (Metric metric : List.of(Metric.L2, Metric.COSINE)) {
        try (PermutationIndex whole = subject.backend().permutation(data, metric, SMALL);
            PermutationIndex streamed = small.permutation(data, metric, SMALL)) {
          Expect.that(streamed.permutations().equals(whole.permutations()), "the same prefixes");
          Expect.same(streamed.search(queries, 7), whole.search(queries, 7));
          Expect.refused(
              () -> small.permutation(withNan(data, 16_999), whole.permutations()),
              "data row 16999");
        }
      }
    }
  }

  private static void hybrid(BackendUnderTest subject) {
    Backend backend = subject.backend();
    Points data = Shape.CLUSTERS.draw(9000, 7, new SplittableRandom(55));
    try (Backend twin = subject.open(MIN_SCRATCH);
        Backend cpu = BackendUnderTest.partner("cpu-parallel", backend)) {
      Hybrid three = Hybrid.of(List.of(backend, twin, cpu));
      List<Hybrid> splits =
          new ArrayList<>(
              List.of(
                  three.withChunk(333),
                  Hybrid.of(List.of(twin)),
                  Hybrid.of(List.of(cpu, backend)).withChunk(1000)));
      if (!StandardBackend.of(backend).computesInJava()
          && StandardBackend.of(cpu).computesInJava()) {
        DoubleStream.of(0, 0.3, 1).forEach(share -> splits.add(three.withCpuShare(share)));
      }
      for (Metric metric : List.of(Metric.L2, Metric.L1, Metric.COSINE)) {
        PermutationOptions options = metric.equals(Metric.L2) ? FARTHEST_FIRST : SMALL;
        try (PermutationIndex alone = backend.permutation(data, metric, options)) {
          for (Hybrid split : splits) {
            Expect.that(
                split.permutations(data, metric, options).equals(alone.permutations()),
                "the same prefixes from every split");
          }
        }
      }
    }
  }

  private static void hybridRefusals(Backend backend) {
    Hybrid alone = Hybrid.of(List.of(backend));
    Expect.refused(() -> Hybrid.of(List.of(backend, backend)), "each once");
    Expect.refused(() -> alone.withCpuShare(0.5), "leaves rows to no backend");
    Expect.refused(() -> alone.withChunk(0), "chunk is 0");
    try (Backend cpu = BackendUnderTest.partner("cpu-serial", backend)) {
      Hybrid both = Hybrid.of(List.of(backend, cpu)).withChunk(50);
      // Whether the row is drawn as a pivot or met in a chunk.
      for (int pivots : new int[] {1, 900}) {
        Expect.refused(
            () ->
                both.permutations(
                    withNan(Shape.line(900), 777), Metric.L2, SMALL.withPivots(pivots)),
            "data row 777");
      }
    }
  }

  private static Points withNan(Points data, int row) {
    float[] coordinates = data.toArray();
    coordinates[row * data.dim()] = Float.NaN;
    return Points.of(coordinates, data.dim());
  }
}
