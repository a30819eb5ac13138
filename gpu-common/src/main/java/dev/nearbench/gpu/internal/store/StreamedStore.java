package dev.nearbench.gpu.internal.store;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.BitSet;

/** Data that stays on the host. The device gets the rows that it is about to measure. */
public record StreamedStore(Gpu gpu, RowSource source, Metric metric) implements RowStore {
  @Override
  public DeviceRows gather(Buffers owner, int[] ids) {
    return PointPreparation.data(gpu, owner, source.gather(ids, metric), metric);
  }

  @Override
  public void forEach(Chunk chunk) {
    forRange(0, source.count(), 0, chunk);
  }

  /** Gives some rows, in chunks that leave room for {@code resultBytes} beside each. */
  public void forRange(int first, int count, long resultBytes, Chunk chunk) {
    int maxRows = Sizes.clamp(gpu.scratchBytes() / 4 / (candidateBytes() + resultBytes), 1, count);
    for (int done = 0, length; done < count; done += length) {
      length = Math.min(maxRows, count - done);
      try (Buffers scratch = new Buffers(gpu)) {
        DeviceRows copy = DeviceRows.upload(gpu, scratch, source, first + done, length);
        chunk.take(
            PointPreparation.of(gpu, scratch, copy, metric, "data", first + done), first + done);
      }
    }
  }

  @Override
  public long candidateBytes() {
    return 2L * source.dim() * Float.BYTES;
  }

  /** Rows are gathered by ascending id, so their places break ties as their ids would. */
  @Override
  public void rerank(Shortlist shortlist, int k, Buffer lists) {
    long[] candidates = gpu.readLongs(shortlist.ids(), shortlist.rows() * shortlist.length());
    BitSet wanted = new BitSet(source.count());
    Arrays.stream(candidates).forEach(id -> wanted.set((int) id));
    int[] ids = wanted.stream().toArray();
    Arrays.parallelSetAll(candidates, i -> Arrays.binarySearch(ids, (int) candidates[i]));
    gpu.upload(candidates, 0, candidates.length, shortlist.ids());
    int count = shortlist.rows() * k;
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer found = TopK.emptyLists(scratch, count);
      shortlist.rerank(gpu, gather(scratch, ids), metric, k, found, 0);
      long[] keys = gpu.readLongs(found, count);
      Arrays.setAll(keys, i -> ScoredId.of(ScoredId.score(keys[i]), ids[ScoredId.id(keys[i])]));
      gpu.upload(keys, 0, count, found);
      RowMoves.copy(gpu, found, 2L * count, lists, 2L * shortlist.first() * k);
    }
  }
}
