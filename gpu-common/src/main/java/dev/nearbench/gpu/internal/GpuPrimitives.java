package dev.nearbench.gpu.internal;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.keys.ResidentEntries;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.primitives.Primitives;
import java.util.function.Function;

/** The primitives that the GPU algorithms are built from, one call at a time. */
public record GpuPrimitives(Gpu gpu) implements Primitives {
  private interface Step {
    DeviceEntries apply(Buffers owner, Function<KeySource, DeviceEntries> input);
  }

  @Override
  public long reduce(KeySource counts) {
    try (Buffers scratch = new Buffers(gpu)) {
      return gpu.exclusively(
          () -> Scans.reduce(gpu, DeviceEntries.of(gpu, scratch, counts).keys(), counts.size()));
    }
  }

  @Override
  public KeySource scan(KeySource counts) {
    return residentResult(
        (owner, input) -> {
          DeviceEntries sums = DeviceEntries.allocate(owner, KeyType.INT, counts.size(), false);
          Scans.scan(gpu, input.apply(counts).keys(), counts.size(), sums.keys());
          return sums;
        });
  }

  @Override
  public KeySource compact(KeySource flags) {
    return residentResult(
        (owner, input) -> Scans.compact(gpu, owner, input.apply(flags).keys(), flags.size()));
  }

  @Override
  public KeySource merge(KeySource first, KeySource second) {
    return residentResult(
        (owner, input) -> MergeSort.merge(gpu, owner, input.apply(first), input.apply(second)));
  }

  @Override
  public KeySource gather(KeySource source, KeySource rows) {
    return residentResult(
        (owner, input) -> {
          DeviceEntries from = input.apply(source);
          DeviceEntries to = from.resized(owner, rows.size());
          RowMoves.Picked picked = new RowMoves.Picked(input.apply(rows).keys(), 0, rows.size());
          RowMoves.gather(gpu, from.keys(), picked, from.keyWords(), to.keys());
          RowMoves.gather(gpu, from.values(), picked, from.hasValuesFlag(), to.values());
          return to;
        });
  }

  private KeySource residentResult(Step step) {
    try (Buffers scratch = new Buffers(gpu)) {
      return gpu.buildOwned(
          owner ->
              new ResidentEntries(
                  gpu, owner, step.apply(owner, keys -> DeviceEntries.of(gpu, scratch, keys))));
    }
  }
}
