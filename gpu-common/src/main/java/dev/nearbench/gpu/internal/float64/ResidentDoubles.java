package dev.nearbench.gpu.internal.float64;

import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * Float64 rows on a device. The first step that needs all of them on the host downloads a copy,
 * which is kept.
 */
final class ResidentDoubles implements RowSource {
  private final Gpu gpu;
  private final Buffer buffer;
  private final int count;
  private final int dim;
  private final boolean prepared;
  private volatile double @Nullable [] onHost;

  private ResidentDoubles(Gpu gpu, Buffer buffer, RowSource shape) {
    this.gpu = gpu;
    this.buffer = buffer;
    count = shape.count();
    dim = shape.dim();
    prepared = shape.prepared();
  }

  /** Returns a share in rows that are on the device already, or else a copy. */
  static ResidentDoubles of(Gpu gpu, Buffers owner, RowSource rows) {
    return new ResidentDoubles(
        gpu,
        rows instanceof ResidentDoubles resident
            ? owner.hold(resident.buffer.share())
            : upload(gpu, owner, rows.doubles(), 0, rows.count() * rows.dim()),
        rows);
  }

  static Buffer upload(Gpu gpu, Buffers owner, double[] values, int first, int count) {
    Buffer buffer = owner.bytes((long) count * Double.BYTES);
    gpu.upload(values, first, count, buffer);
    return buffer;
  }

  Buffer buffer() {
    return buffer;
  }

  @Override
  public long size() {
    return count;
  }

  @Override
  public int dim() {
    return dim;
  }

  @Override
  public boolean prepared() {
    return prepared;
  }

  @Override
  public boolean isFloat64() {
    return true;
  }

  @Override
  public double[] doubles() {
    double[] values = onHost;
    if (values == null) {
      double[] downloaded = new double[count * dim];
      gpu.withScratch(
          scratch -> gpu.download(scratch.hold(buffer.share()), downloaded, 0, downloaded.length));
      onHost = downloaded;
      return downloaded;
    }
    return values;
  }

  @Override
  public void read(long first, int rows, float[] target, int offset) {
    new DoubleRows(doubles(), dim, prepared).read(first, rows, target, offset);
  }

  @Override
  public RowSource select(int[] ids) {
    double[] rows = new double[Math.multiplyExact(ids.length, dim)];
    RowMoves.download(gpu, buffer, ids, 2L * dim, rows, rows.length);
    return new DoubleRows(rows, dim, prepared);
  }

  @Override
  public void release() {
    buffer.close();
  }
}
