package dev.nearbench.bench.internal.range;

import dev.nearbench.Backend;
import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.Variant;
import dev.nearbench.WindowIndex;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.conformance.internal.range.RangeReference;
import dev.nearbench.internal.rtree.RTreeType;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;

/**
 * Loads an R-tree and asks for each window once.
 *
 * @param objects points, or the two corners of boxes
 */
record WindowWorkload(Cell cell, Points objects, Boxes windows) implements SingleCallWorkload {
  @Override
  public Serializable reference() {
    return RangeReference.windows(objects, windows).answer(PointProblems.samples(cell.problem()));
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    int capacity = RTreeType.CAPACITY.countIn(cell.params());
    try (CallScope scope = new CallScope(backend, resident)) {
      Points data = scope.place(objects);
      Boxes asked = new Boxes(scope.place(windows.corners()));
      try (WindowIndex index =
          watch.time(
              Span.BUILD,
              () ->
                  data.dim() == windows.dim()
                      ? backend.rTree(data, Metric.LINF, capacity, Variant.TUNED)
                      : backend.rTree(new Boxes(data), capacity))) {
        Matches found =
            scope.query(
                watch, () -> index.overlappingResident(asked), () -> index.overlapping(asked));
        return Output.exact(
            reference ->
                RangeReference.windows(objects, windows)
                    .check(found, (RangeReference.Answers) reference));
      }
    }
  }
}
