package dev.nearbench.bench.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.conformance.internal.peaks.PeaksReference;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.Map;

/** Makes the decision graph, and then the clusters. */
record PeaksWorkload(Cell cell, Points data) implements SingleCallWorkload {

  @Override
  public Serializable reference() {
    // Each sampled point costs three passes, and an exponential a pair.
    return new PeaksReference(data)
        .densities(
            PeaksFamily.density(cell.params()),
            Math.max(16, PointProblems.samples(cell.problem()) / 4));
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    Map<String, String> params = cell.params();
    Centres rule = PeaksFamily.centres(params);
    try (CallScope scope = new CallScope(backend, resident)) {
      Points points = scope.place(data);
      try (DensityPeaks peaks =
          watch.time(
              Span.GRAPH,
              () ->
                  PeaksFamily.graph(
                      backend, cell.method().algorithm(), params, points, Metric.L2))) {
        Clusters clusters = scope.time(watch, Span.ASSIGN, () -> peaks.clusterResident(rule));
        PeaksReference.Found found =
            scope.read(watch, Span.GRAPH, () -> PeaksReference.Found.of(peaks, clusters));
        return Output.exact(
            reference ->
                new PeaksReference(data).check(found, rule, (PeaksReference.Densities) reference));
      }
    }
  }
}
