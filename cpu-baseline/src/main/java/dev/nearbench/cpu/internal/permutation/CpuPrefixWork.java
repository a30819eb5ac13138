package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.Points;
import dev.nearbench.cpu.internal.knn.Scorer;
import dev.nearbench.cpu.internal.points.Measurable;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.permutation.HostRows;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixWork;
import java.util.Arrays;
import java.util.function.Supplier;

/** The CPU threads' part in hybrid construction. They share each chunk that they draw. */
public record CpuPrefixWork(Workers workers, Lifetime backend) implements PrefixWork {
  @Override
  public <T> T phase(String name, Supplier<T> step) {
    return backend.use(() -> workers.phaseOf(name, step));
  }

  @Override
  public int[] choosePivots(PrefixPlan plan, HostRows rows) {
    return backend.use(() -> Pivots.choose(workers, plan, rows.dim(), ids -> gather(rows, ids)));
  }

  @Override
  public Ranker ranker(PrefixPlan plan, HostRows rows, int[] pivotIds) {
    int dim = rows.dim();
    Pivots pivots =
        backend.use(
            () -> new Pivots(workers, plan, new Scorer(workers, gather(rows, pivotIds), dim)));
    Pivots.Rows checked =
        (first, count) ->
            Measurable.of(
                workers,
                Points.of(
                    Arrays.copyOfRange(rows.coordinates(), first * dim, (first + count) * dim),
                    dim),
                rows.metric(),
                "data",
                first);
    return (first, count, entries) ->
        backend.run(() -> pivots.rank(checked, first, count, entries, (name, step) -> step.run()));
  }

  private float[] gather(HostRows rows, int[] ids) {
    return Measurable.of(workers, rows.gather(ids), rows.metric(), "data");
  }
}
