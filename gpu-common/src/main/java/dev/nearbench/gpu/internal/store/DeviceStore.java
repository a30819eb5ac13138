package dev.nearbench.gpu.internal.store;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.rows.RowSource;

/** Data that stays on the device. */
record DeviceStore(Gpu gpu, DeviceRows rows, Metric metric) implements RowStore {
  @Override
  public RowSource source() {
    return new ResidentRows(gpu, rows);
  }

  @Override
  public DeviceRows gather(Buffers owner, int[] ids) {
    Buffer gathered = owner.bytes((long) ids.length * rows.dim() * Float.BYTES);
    try (Buffers scratch = new Buffers(gpu)) {
      RowMoves.gather(
          gpu,
          rows.buffer(),
          new RowMoves.Picked(scratch.copyOf(ids), 0, ids.length),
          rows.dim(),
          gathered);
    }
    return rows.in(gathered, ids.length);
  }

  @Override
  public void forEach(Chunk chunk) {
    chunk.take(rows, 0);
  }

  @Override
  public long candidateBytes() {
    return 0;
  }

  @Override
  public void rerank(Shortlist shortlist, int k, Buffer lists) {
    shortlist.rerank(gpu, rows, metric, k, lists, shortlist.first());
  }
}
