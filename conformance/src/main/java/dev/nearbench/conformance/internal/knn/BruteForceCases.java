package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.index.Parameter;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Data that floods brute force's filter, in sets large enough for a GPU to try the filter on them.
 * It then hides surplus copies, or searches lists about centres of their own.
 */
public final class BruteForceCases {
  private static final int CENTRES = 4;

  private enum Flood {
    TIGHT_CLUSTERS,
    /** The filter serves the other queries. */
    ONE_TIGHT_CLUSTER_AMONG_OTHERS,
    ONE_AXIS_OF_LARGE_STEPS,
    COPIES_OF_ONE_POINT,
    COPIES_WITHIN_TIGHT_CLUSTERS,
    /** Too tight for the lists' scale too. */
    NEAR_COPIES_AMONG_TIGHT_CLUSTERS;

    /** Rows from n on are the queries, and every tenth of those lies far from the data. */
    Shape.Rows rows(int n, int dim, SplittableRandom random) {
      double[] centres = random.doubles((long) CENTRES * dim, 1, 9).toArray();
      return (row, axis) -> {
        double centre = centres[row % CENTRES * dim + axis];
        double normal = random.nextGaussian();
        if (row >= n && row % 10 == 9) {
          return 30 * normal;
        }
        return switch (this) {
          case TIGHT_CLUSTERS -> centre + 1e-3 * normal;
          case ONE_TIGHT_CLUSTER_AMONG_OTHERS -> centre + (row % CENTRES == 0 ? 1e-3 : 2) * normal;
          case ONE_AXIS_OF_LARGE_STEPS -> axis == 0 ? 1e4 * (row % 3) : normal;
          case COPIES_OF_ONE_POINT -> row % CENTRES == 0 ? 3 * centre : centre + normal;
          case COPIES_WITHIN_TIGHT_CLUSTERS -> centre + (row % 3 == 0 ? 0 : 1e-3 * normal);
          case NEAR_COPIES_AMONG_TIGHT_CLUSTERS ->
              row % CENTRES == 0 ? 1e-12 * normal : centre + 1e-3 * normal;
        };
      };
    }
  }

  private BruteForceCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("brute-force, flooded");
    for (Flood flood : Flood.values()) {
      String name = Parameter.word(flood).replace('-', ' ');
      cases.add(name, backend -> check(backend, flood, 33_000, 8, Metric.L2, 1, 10, 70));
      if (full) {
        cases.add(
            name + ", large",
            backend -> check(backend, flood, 150_001, 100, Metric.L2, 3, 1024, 1025));
        cases.add(
            name + ", cosine", backend -> check(backend, flood, 40_000, 300, Metric.COSINE, 10));
      }
    }
    cases.add(
        "copies, ip",
        backend -> check(backend, Flood.COPIES_OF_ONE_POINT, 33_000, 8, Metric.INNER_PRODUCT, 10));
    cases.addReopening(
        "least scratch memory",
        subject -> {
          try (Backend backend =
              subject.open(BackendOptions.defaults().withScratchBytes(1 << 20))) {
            check(backend, Flood.COPIES_WITHIN_TIGHT_CLUSTERS, 33_000, 8, Metric.L2, 10);
          }
        });
    if (full) {
      cases.addReopening("streamed", BruteForceCases::streamed);
    }
    return cases.list();
  }

  private static void check(
      Backend backend, Flood flood, int n, int dim, Metric metric, int... ks) {
    Shape.Rows rows = flood.rows(n, dim, new SplittableRandom(n + dim));
    Points data = Shape.tabulate(n, dim, rows);
    Points queries = Shape.tabulate(60, dim, (row, axis) -> rows.at(n + row, axis));
    KnnReference reference = new KnnReference(data, queries, metric);
    try (KnnIndex index = backend.bruteForce(data, metric)) {
      for (int k : ks) {
        reference.check(index.search(queries, k), reference.answer(k, queries.size()));
      }
    }
  }

  /** A window of a stream tries its filter only for many queries. */
  private static void streamed(BackendUnderTest subject) {
    int n = 1_000_000;
    Shape.Rows rows = Flood.COPIES_WITHIN_TIGHT_CLUSTERS.rows(n, 32, new SplittableRandom(1));
    Points data = Shape.tabulate(n, 32, rows);
    try (Backend backend = subject.open(BackendOptions.defaults().withMemoryBytes(128 << 20));
        KnnIndex index = backend.bruteForce(data)) {
      for (int count : new int[] {20, 2100}) {
        Points queries = Shape.tabulate(count, 32, (row, axis) -> rows.at(n + row, axis));
        KnnReference reference = new KnnReference(data, queries, Metric.L2);
        reference.check(index.search(queries, 10), reference.answer(10, 20));
      }
    }
  }
}
