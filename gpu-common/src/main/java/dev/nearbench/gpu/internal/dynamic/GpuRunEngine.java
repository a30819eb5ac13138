package dev.nearbench.gpu.internal.dynamic;

import dev.nearbench.Insertion;
import dev.nearbench.QueryOrder;
import dev.nearbench.Ranges;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.dynamic.MergeOrder;
import dev.nearbench.internal.dynamic.RunEngine;
import dev.nearbench.internal.keys.KeySource;
import java.util.List;
import java.util.stream.Stream;

/** Builds and searches runs on a device. Nothing of them ever goes back to the host. */
public record GpuRunEngine(Gpu gpu) implements RunEngine<DeviceRun> {
  /** Up to this many entries, launches dominate a sort's time, and merge sort has fewer. */
  private static final int MAX_MERGE_SORTED = 1 << 16;

  @Override
  public DeviceRun join(List<DeviceRun> runs, KeySource batch, Insertion insertion) {
    try (Buffers scratch = new Buffers(gpu)) {
      return gpu.buildOwned(
          owner -> {
            DeviceEntries added = DeviceEntries.of(gpu, scratch, batch);
            return DeviceRun.index(
                gpu,
                owner,
                insertion == Insertion.MERGE
                    ? merged(owner, runs, added)
                    : resorted(owner, runs, added));
          });
    }
  }

  @Override
  public PendingResult<LongPages> lookup(List<DeviceRun> runs, KeySource keys, QueryOrder order) {
    int count = keys.size();
    return gpu.pending(
        (owner, scratch) -> {
          Queries queries = Queries.of(gpu, scratch, keys, order);
          Buffer answers =
              runs.isEmpty() ? owner.words(2L * count, 0) : owner.bytes((long) count * Long.BYTES);
          for (int i = 0; i < runs.size(); i++) {
            queries.lookUp(runs.get(i), i == 0, answers);
          }
          return () -> gpu.readPages(answers, count);
        });
  }

  @Override
  public PendingResult<int[]> count(
      List<DeviceRun> runs, KeySource lows, KeySource highs, QueryOrder order) {
    int count = lows.size();
    return gpu.pending(
        (owner, scratch) -> {
          Queries queries = Queries.of(gpu, scratch, lows, order);
          Buffer highEnds = DeviceEntries.of(gpu, scratch, highs).keys();
          Buffer totals = owner.words(count, 0);
          runs.forEach(run -> queries.count(run, highEnds, totals));
          return () -> gpu.readInts(totals, count);
        });
  }

  @Override
  public PendingResult<Ranges> report(
      List<DeviceRun> runs, KeySource lows, KeySource highs, QueryOrder order) {
    return gpu.pending(
        (owner, scratch) ->
            RangeReport.of(
                gpu,
                owner,
                scratch,
                runs,
                Queries.of(gpu, scratch, lows, order),
                DeviceEntries.of(gpu, scratch, highs).keys()));
  }

  private DeviceEntries merged(Buffers owner, List<DeviceRun> runs, DeviceEntries batch) {
    List<DeviceEntries> old = runs.stream().map(DeviceRun::entries).toList();
    DeviceEntries sorted = batch.resized(owner, batch.count());
    sort(batch, sorted);
    return MergeOrder.mergeAll(
        Stream.concat(old.stream(), Stream.of(sorted)).toList(),
        DeviceEntries::count,
        (older, newer) -> {
          DeviceEntries both = MergeSort.merge(gpu, owner, older, newer);
          Stream.of(older, newer)
              .filter(part -> !old.contains(part))
              .forEach(DeviceEntries::release);
          return both;
        });
  }

  private DeviceEntries resorted(Buffers owner, List<DeviceRun> runs, DeviceEntries batch) {
    List<DeviceEntries> parts =
        Stream.concat(runs.stream().map(DeviceRun::entries), Stream.of(batch)).toList();
    DeviceEntries joined =
        batch.resized(owner, parts.stream().mapToInt(DeviceEntries::count).sum());
    long at = 0;
    for (DeviceEntries part : parts) {
      RowMoves.copy(
          gpu, part.keys(), part.count() * part.keyWords(), joined.keys(), at * part.keyWords());
      RowMoves.copy(gpu, part.values(), part.count(), joined.values(), at);
      at += part.count();
    }
    sort(joined, joined);
    return joined;
  }

  private void sort(DeviceEntries from, DeviceEntries to) {
    if (from.count() <= MAX_MERGE_SORTED) {
      MergeSort.sort(gpu, from, to);
    } else {
      RadixSort.sort(gpu, from, to);
    }
  }
}
