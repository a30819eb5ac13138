package dev.nearbench.bench.internal.range;

import dev.nearbench.Backend;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.conformance.internal.range.RangeReference;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.Map;

/** Builds an index, and lists or counts each query's ball once. */
record RadiusWorkload(Cell cell, Points data, Points queries, Metric metric, float radius)
    implements SingleCallWorkload {
  @Override
  public Serializable reference() {
    return balls().answer(PointProblems.samples(cell.problem()));
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    Map<String, String> params = cell.params();
    try (CallScope scope = new CallScope(backend, resident)) {
      Points points = scope.placeData(data);
      Points centres = scope.place(queries);
      try (RadiusIndex index =
          watch.time(
              Span.BUILD,
              () ->
                  RadiusFamily.build(backend, cell.method().algorithm(), params, points, metric))) {
        if (RadiusFamily.RESULT.in(params).equals("counts")) {
          int[] counts =
              scope.query(
                  watch,
                  () -> index.countWithinResident(centres, radius),
                  () -> index.countWithin(centres, radius));
          return Output.exact(
              reference -> balls().check(counts, (RangeReference.Answers) reference));
        }
        Matches found =
            scope.query(
                watch,
                () -> index.withinResident(centres, radius),
                () -> index.within(centres, radius));
        return Output.exact(reference -> balls().check(found, (RangeReference.Answers) reference));
      }
    }
  }

  private RangeReference balls() {
    return RangeReference.balls(data, queries, metric, radius);
  }
}
