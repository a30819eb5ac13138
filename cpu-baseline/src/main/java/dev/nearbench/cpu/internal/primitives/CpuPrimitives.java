package dev.nearbench.cpu.internal.primitives;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.primitives.Primitives;

/** The primitives that the Java algorithms are built from, one call at a time. */
public record CpuPrimitives(Workers workers) implements Primitives {
  @Override
  public long reduce(KeySource counts) {
    return Scans.reduce(workers, ints(counts));
  }

  @Override
  public KeySource scan(KeySource counts) {
    return new HostKeys(Scans.scan(workers, ints(counts)), null);
  }

  @Override
  public KeySource compact(KeySource flags) {
    return new HostKeys(Scans.compact(workers, ints(flags)), null);
  }

  @Override
  public KeySource merge(KeySource first, KeySource second) {
    return MergePath.merge(workers, entries(first), entries(second)).arrays();
  }

  @Override
  public KeySource gather(KeySource source, KeySource rows) {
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
  }

  private static Entries entries(KeySource keys) {
    return new Entries(HostKeys.from(keys));
  }

  private static int[] ints(KeySource keys) {
    return (int[]) HostKeys.from(keys).keys();
  }
}
