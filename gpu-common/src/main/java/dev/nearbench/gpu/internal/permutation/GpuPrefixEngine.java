package dev.nearbench.gpu.internal.permutation;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.store.StreamedStore;
import dev.nearbench.internal.permutation.PrefixEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.Supplier;

/** A device's part in hybrid construction: rows in, prefixes out. */
public record GpuPrefixEngine(Gpu gpu) implements PrefixEngine {
  @Override
  public <T> T phase(String name, Supplier<T> step) {
    return gpu.phaseOf(name, step);
  }

  @Override
  public int[] choosePivots(PrefixPlan plan, RowSource rows) {
    return gpu.exclusively(
        () -> Pivots.choose(gpu, plan, new StreamedStore(gpu, rows, plan.metric())));
  }

  @Override
  public Ranker ranker(PrefixPlan plan, RowSource rows, int[] pivotIds) {
    StreamedStore store = new StreamedStore(gpu, rows, plan.metric());
    Pivots pivots = gpu.buildOwned(owner -> new Pivots(gpu, plan, store.gather(owner, pivotIds)));
    return new Ranker() {
      @Override
      public void rank(int first, int count, int[] entries) {
        gpu.withScratch(
            scratch ->
                store.forRange(
                    first,
                    count,
                    (long) plan.prefix() * Integer.BYTES,
                    (chunk, id) -> rankChunk(pivots, chunk, id, entries)));
      }

      @Override
      public void close() {
        pivots.points().buffer().close();
      }
    };
  }

  private void rankChunk(Pivots pivots, DeviceRows chunk, int first, int[] entries) {
    int prefix = pivots.plan().prefix();
    try (Buffer ranked = gpu.allocate((long) chunk.count() * prefix * Integer.BYTES)) {
      pivots.rank(chunk, 0, chunk.count(), ranked, 0, (name, step) -> step.run());
      gpu.download(ranked, entries, first * prefix, chunk.count() * prefix);
    }
  }
}
