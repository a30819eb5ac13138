package dev.nearbench.gpu.internal.points;

import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;

/**
 * Rows on a device as a source: a user's resident points, or those of an index.
 *
 * @param streamed whether they are a window of a larger set, which stays for one search
 */
public record ResidentRows(Gpu gpu, DeviceRows rows, boolean streamed) implements RowSource {
  public ResidentRows(Gpu gpu, DeviceRows rows) {
    this(gpu, rows, false);
  }

  @Override
  public long size() {
    return rows.count();
  }

  @Override
  public int dim() {
    return rows.dim();
  }

  @Override
  public boolean prepared() {
    return rows.prepared();
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    gpu.withScratch(
        scratch ->
            gpu.download(
                rows.share(scratch).buffer(), first * dim(), target, offset, count * dim()));
  }

  @Override
  public RowSource select(int[] ids) {
    float[] chosen = new float[Math.multiplyExact(ids.length, dim())];
    RowMoves.download(gpu, rows.buffer(), ids, dim(), chosen, chosen.length);
    return new HeapRows(chosen, dim(), prepared());
  }

  @Override
  public void release() {
    rows.buffer().close();
  }
}
