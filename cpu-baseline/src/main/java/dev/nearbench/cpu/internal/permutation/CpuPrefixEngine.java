package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.knn.TileScorer;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.permutation.PrefixEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.Supplier;

/** The CPU's part in hybrid construction. All its threads work on one chunk of rows at a time. */
public record CpuPrefixEngine(Workers workers) implements PrefixEngine {
  @Override
  public <T> T phase(String name, Supplier<T> step) {
    return workers.phaseOf(name, step);
  }

  @Override
  public int[] choosePivots(PrefixPlan plan, RowSource rows) {
    return Pivots.choose(workers, plan, rows.dim(), ids -> gather(rows, ids, plan.metric()));
  }

  @Override
  public Ranker ranker(PrefixPlan plan, RowSource rows, int[] pivotIds) {
    Metric metric = plan.metric();
    Pivots pivots =
        new Pivots(
            workers, plan, new TileScorer(workers, gather(rows, pivotIds, metric), rows.dim()));
    Pivots.RowReader checked =
        (first, count) ->
            PointPreparation.of(
                workers, HeapRows.copyOf(rows, first, count), metric, "data", first);
    return (first, count, entries) ->
        pivots.rank(checked, first, count, entries, (name, step) -> step.run());
  }

  private float[] gather(RowSource rows, int[] ids, Metric metric) {
    return PointPreparation.of(workers, rows.gather(ids, metric), metric, "data");
  }
}
