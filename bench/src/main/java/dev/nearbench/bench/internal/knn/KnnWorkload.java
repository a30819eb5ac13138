package dev.nearbench.bench.internal.knn;

import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.ResidentPoints;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.conformance.knn.KnnReference;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.OptionalDouble;

/** Builds an index and searches it once. */
record KnnWorkload(Cell cell, Points data, Points queries) implements Workload {
  /** Roughly the operations that the reference may spend; it sorts all n points for each query. */
  private static final double REFERENCE_WORK = 2e9;

  @Override
  public Serializable reference() {
    int affordable = (int) (REFERENCE_WORK / data.size() / (data.dim() + 100));
    return new KnnReference(data, queries, metric())
        .answer(cell.problem().k(), clamp(affordable, 16, 1000));
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    Neighbors found = resident ? runResident(backend, watch) : runEndToEnd(backend, watch);
    return reference -> {
      new KnnReference(data, queries, metric()).check(found, (KnnReference.Answers) reference);
      return OptionalDouble.of(1);
    };
  }

  private Neighbors runResident(Backend backend, Stopwatch watch) {
    try (ResidentPoints residentData = backend.resident(data);
        ResidentPoints residentQueries = backend.resident(queries);
        KnnIndex index = build(backend, residentData, watch);
        Resident<Neighbors> found =
            watch.time(
                Span.QUERY, () -> index.searchResident(residentQueries, cell.problem().k()))) {
      return found.read();
    }
  }

  private Neighbors runEndToEnd(Backend backend, Stopwatch watch) {
    try (KnnIndex index = build(backend, data, watch)) {
      return watch.time(Span.QUERY, () -> index.search(queries, cell.problem().k()));
    }
  }

  private KnnIndex build(Backend backend, Points points, Stopwatch watch) {
    Metric metric = metric();
    return watch.time(
        Span.BUILD, () -> KnnFamily.build(backend, cell.method().algorithm(), points, metric));
  }

  private Metric metric() {
    return Metric.parse(cell.problem().metric());
  }
}
