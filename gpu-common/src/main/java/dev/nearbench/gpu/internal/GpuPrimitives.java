package dev.nearbench.gpu.internal;

import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.keys.GpuKeys;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.primitives.Primitives;
import java.util.function.Function;

/** The primitives that the GPU algorithms are built from, one call at a time. */
public record GpuPrimitives(Gpu gpu, Lifetime backend) implements Primitives {
  private interface Step {
    DeviceEntries apply(Buffers owner, Function<KeyArray, DeviceEntries> input);
  }

  @Override
  public long reduce(KeyArray counts) {
    try (Buffers scratch = new Buffers(gpu)) {
      return backend.use(
          () ->
              gpu.exclusively(
                  () ->
                      Scans.reduce(
                          gpu, DeviceEntries.of(gpu, scratch, counts).keys(), counts.size())));
    }
  }

  @Override
  public ResidentKeys scan(KeyArray counts) {
    return keep(
        (owner, input) -> {
          DeviceEntries sums = DeviceEntries.allocate(owner, KeyType.INT, counts.size(), false);
          Scans.scan(gpu, input.apply(counts).keys(), counts.size(), sums.keys());
          return sums;
        });
  }

  @Override
  public ResidentKeys compact(KeyArray flags) {
    return keep(
        (owner, input) -> Scans.compact(gpu, owner, input.apply(flags).keys(), flags.size()));
  }

  @Override
  public ResidentKeys merge(KeyArray first, KeyArray second) {
    return keep(
        (owner, input) -> MergeSort.merge(gpu, owner, input.apply(first), input.apply(second)));
  }

  @Override
  public ResidentKeys gather(KeyArray source, KeyArray rows) {
    return keep(
        (owner, input) -> {
          DeviceEntries from = input.apply(source);
          DeviceEntries to = from.resized(owner, rows.size());
          RowMoves.Picked picked = new RowMoves.Picked(input.apply(rows).keys(), 0, rows.size());
          RowMoves.gather(gpu, from.keys(), picked, from.keyWords(), to.keys());
          RowMoves.gather(gpu, from.values(), picked, from.paired(), to.values());
          return to;
        });
  }

  private ResidentKeys keep(Step step) {
    try (Buffers scratch = new Buffers(gpu)) {
      return GpuKeys.of(
          gpu, backend, owner -> step.apply(owner, keys -> DeviceEntries.of(gpu, scratch, keys)));
    }
  }
}
