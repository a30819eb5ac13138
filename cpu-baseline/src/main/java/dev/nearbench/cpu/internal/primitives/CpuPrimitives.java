package dev.nearbench.cpu.internal.primitives;

import dev.nearbench.KeyArray;
import dev.nearbench.ResidentKeys;
import dev.nearbench.cpu.internal.keys.CpuKeys;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.primitives.Primitives;
import java.util.function.Supplier;

/** The primitives that the Java algorithms are built from, one call at a time. */
public record CpuPrimitives(Workers workers, Lifetime backend) implements Primitives {
  @Override
  public long reduce(KeyArray counts) {
    return backend.use(() -> Scans.reduce(workers, ints(counts)));
  }

  @Override
  public ResidentKeys scan(KeyArray counts) {
    return keep(() -> new HostKeys(Scans.scan(workers, ints(counts)), null));
  }

  @Override
  public ResidentKeys compact(KeyArray flags) {
    return keep(() -> new HostKeys(Scans.compact(workers, ints(flags)), null));
  }

  @Override
  public ResidentKeys merge(KeyArray first, KeyArray second) {
    return keep(() -> MergePath.merge(workers, entries(first), entries(second)).arrays());
  }

  @Override
  public ResidentKeys gather(KeyArray source, KeyArray rows) {
    return keep(
        () -> {
          Entries from = entries(source);
          Entries to = from.resized(rows.size());
          int[] picked = ints(rows);
          workers.forRanges(
              picked.length,
              1,
              (first, end) -> {
                for (int row = first; row < end; row++) {
                  to.set(row, from.key(picked[row]), from.value(picked[row]));
                }
              });
          return to.arrays();
        });
  }

  private ResidentKeys keep(Supplier<HostKeys> call) {
    return new CpuKeys(workers, backend, backend.use(call));
  }

  private Entries entries(KeyArray keys) {
    return new Entries(CpuKeys.arraysOf(workers, keys));
  }

  private int[] ints(KeyArray keys) {
    return (int[]) CpuKeys.arraysOf(workers, keys).keys();
  }
}
