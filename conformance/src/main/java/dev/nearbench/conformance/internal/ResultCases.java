package dev.nearbench.conformance.internal;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import java.util.List;
import java.util.stream.IntStream;

/** Results that are long enough to be downloaded in pages, or into arrays allocated in advance. */
final class ResultCases {
  private ResultCases() {}

  static List<ConformanceCase> all() {
    Cases cases = new Cases("results");
    cases.addReopening("neighbours in batches that straddle pages", ResultCases::inBatches);
    cases.add("every read of a graph has an array of its own", ResultCases::ownArrays);
    return cases.list();
  }

  /** The queries lie to the left of a line of points, each at a distance of its own. */
  private static void inBatches(BackendUnderTest subject) {
    int k = 7;
    Points queries = Shape.tabulate(100_001, 1, (row, j) -> -(row % 4001));
    try (Backend backend = subject.open(BackendOptions.defaults().withScratchBytes(5 << 20));
        KnnIndex index = backend.kdTree(Shape.line(k))) {
      Neighbors found = index.search(queries, k);
      for (int query = 0; query < queries.size(); query++) {
        for (int rank = 0; rank < k; rank++) {
          if (found.id(query, rank) != rank || found.distance(query, rank) != query % 4001 + rank) {
            throw new WrongAnswerException("query " + query + " is wrong at rank " + rank);
          }
        }
      }
    }
  }

  /** On a line, all but the two ends have two points within dc. */
  private static void ownArrays(Backend backend) {
    int n = 140_000;
    try (DensityPeaks peaks =
        backend.densityPeaks(Shape.line(n), Density.CUTOFF.withCutoff(1.5f))) {
      float[] first = peaks.rho();
      float[] second = peaks.rho();
      Expect.that(
          IntStream.range(0, n).allMatch(i -> first[i] == (i == 0 || i == n - 1 ? 1 : 2)),
          "rho of 2 but at the ends");
      first[1] = -1;
      Expect.that(second[1] == 2, "a change to one array to leave the next alone");
    }
  }
}
