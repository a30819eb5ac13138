package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.permutation.PermutationModel;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;

/** Builds one of our indexes and searches it once. */
final class KnnWorkload implements Workload {
  private static final int CHECKED_PREFIXES = 200;
  private static final int MODELLED_QUERIES = 4;

  private final KnnInput input;
  private final IndexType type;
  private final IndexBuilder builder;

  KnnWorkload(KnnInput input, IndexType type) {
    this.input = input;
    this.type = type;
    builder = new IndexBuilder(type, input.cell().params());
  }

  @Override
  public Serializable reference() {
    return input.reference();
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    int k = input.cell().problem().k();
    Metric metric = input.metric();
    try (CallScope scope = new CallScope(backend, resident)) {
      Points points = scope.place(input.data());
      Points asked = scope.place(input.queries());
      try (KnnIndex index =
          watch.time(Span.BUILD, () -> builder.build(backend, input.data(), points, metric))) {
        Neighbors found =
            scope.query(watch, () -> index.searchResident(asked, k), () -> index.search(asked, k));
        // The model ranks pivots by the metric itself, where the index ranks them by chords.
        Runnable modelCheck =
            index instanceof PermutationIndex permutation && !Float64Metric.hasEmbedding(metric)
                ? againstModel(permutation, found)
                : () -> {};
        return reference -> {
          modelCheck.run();
          return type.exact() ? input.check(found, reference) : input.grade(found, reference);
        };
      }
    }
  }

  @Override
  public void close() {
    builder.close();
  }

  /** Returns a check of the index's prefixes and candidates, which can run once it is closed. */
  private Runnable againstModel(PermutationIndex index, Neighbors found) {
    Permutations table = index.permutations();
    int candidates = index.candidates(found.k());
    return () -> {
      PermutationModel model = new PermutationModel(input.data(), table);
      model.checkPrefixes(CHECKED_PREFIXES);
      model.checkSearch(input.queries(), found, candidates, MODELLED_QUERIES);
    };
  }
}
