package dev.nearbench.bench.internal.permutation;

import dev.nearbench.Backend;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.knn.KnnWorkload;
import dev.nearbench.bench.internal.workload.Residents;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.permutation.PermutationModel;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;

/**
 * Builds a permutation index and searches it once. Its prefixes are checked as well as its answers.
 */
public final class PermutationWorkload implements Workload {
  private static final int CHECKED_PREFIXES = 200;
  private static final int MODELLED_QUERIES = 4;

  private final KnnWorkload plain;
  private final Builders builders;

  public PermutationWorkload(KnnWorkload plain) {
    this.plain = plain;
    builders = new Builders(plain.cell().params());
  }

  @Override
  public Serializable reference() {
    return plain.reference();
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    int k = plain.cell().problem().k();
    try (Residents inputs = new Residents(backend, resident)) {
      Points points = inputs.place(plain.data());
      Points asked = inputs.place(plain.queries());
      try (PermutationIndex index =
          watch.time(
              Span.BUILD, () -> builders.build(backend, plain.data(), points, plain.metric()))) {
        Neighbors found =
            inputs.query(watch, () -> index.searchResident(asked, k), () -> index.search(asked, k));
        Permutations table = index.permutations();
        int candidates = index.candidates(k);
        return reference -> {
          PermutationModel model = new PermutationModel(plain.data(), table);
          model.checkPrefixes(CHECKED_PREFIXES);
          model.checkSearch(plain.queries(), found, candidates, MODELLED_QUERIES);
          return plain.grade(found, reference);
        };
      }
    }
  }

  @Override
  public void close() {
    builders.close();
  }
}
