package dev.nearbench.gpu.internal.points;

import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;

/**
 * Points in a buffer, row after row. Whoever allocated the buffer releases it.
 *
 * @param prepared as {@link RowSource#prepared}
 */
public record DeviceRows(Buffer buffer, int count, int dim, boolean prepared) {
  /** Copies some rows of a source to the device. */
  public static DeviceRows upload(Gpu gpu, Buffers owner, RowSource source, int first, int count) {
    int dim = source.dim();
    Buffer buffer = owner.bytes((long) Checks.arrayLength(count, dim) * Float.BYTES);
    gpu.rowUploads()
        .queue(
            source.isOnHost() ? source.slice(first, count) : HeapRows.copyOf(source, first, count),
            buffer);
    return new DeviceRows(buffer, count, dim, source.prepared());
  }

  /**
   * Returns all the rows on the device: a share in them if they are there already, or else a copy.
   */
  public static DeviceRows of(Gpu gpu, Buffers owner, RowSource source) {
    return source instanceof ResidentRows resident
        ? resident.rows().share(owner)
        : upload(gpu, owner, source, 0, source.count());
  }

  /** Returns the same rows, kept alive by another owner too. */
  public DeviceRows share(Buffers owner) {
    return in(owner.hold(buffer.share()), count);
  }

  /** Queues a copy of some of the rows. */
  public DeviceRows select(Gpu gpu, Buffers owner, int[] ids) {
    Buffer chosen = owner.bytes((long) ids.length * dim * Float.BYTES);
    try (Buffers scratch = new Buffers(gpu)) {
      RowMoves.gather(
          gpu, buffer, new RowMoves.Picked(scratch.copyOf(ids), 0, ids.length), dim, chosen);
    }
    return in(chosen, ids.length);
  }

  /** Returns rows of the same kind in another buffer. */
  public DeviceRows in(Buffer other, int otherCount) {
    return new DeviceRows(other, otherCount, dim, prepared);
  }
}
