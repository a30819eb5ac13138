package dev.nearbench.gpu.internal.points;

import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.shards.DeviceMemory;
import java.util.OptionalLong;

/** What a device can hold of an index's rows. */
public record GpuRowMemory(Gpu gpu, boolean halfCopies) implements DeviceMemory {
  /** The product's copy of a row is padded to at most a multiple of this. */
  private static final int MAX_PADDING = 32;

  /** A row's bias and its place in a list. */
  private static final int ROW_EXTRA_BYTES = 8;

  @Override
  public long freeBytes() {
    return gpu.memory().freeBytes();
  }

  /** Padded copies of the rows must fit a buffer too. */
  @Override
  public long maxValues() {
    return Math.min(Checks.MAX_ARRAY, gpu.limits().allocationBytes() / Float.BYTES / 2);
  }

  /** The pool rounds a buffer up by at most an eighth. */
  @Override
  public long keptBytes(int dim) {
    long copy =
        halfCopies
            ? Sizes.roundUp(dim, MAX_PADDING) * Short.BYTES
            : Sizes.roundUp(dim, 8) * Float.BYTES;
    return ((long) dim * Float.BYTES + copy + ROW_EXTRA_BYTES) * 9 / 8;
  }

  /** Cosine has the rows twice for a moment, and a tree's build sorts several lists of them. */
  @Override
  public long peakBytes(int dim) {
    return 3 * keptBytes(dim) / 2 + 64;
  }

  @Override
  public OptionalLong usedBytes() {
    return OptionalLong.of(gpu.memory().usedBytes());
  }

  @Override
  public boolean holds(RowSource rows) {
    return rows.parts().stream().allMatch(ResidentRows.class::isInstance);
  }

  @Override
  public PendingResult<RowSource> prefetch(RowSource rows) {
    return rows.isOnHost()
        ? gpu.rowUploads()
            .start(rows)
            .map(
                buffer ->
                    new ResidentRows(
                        gpu,
                        new DeviceRows(buffer, rows.count(), rows.dim(), rows.prepared()),
                        true))
        : PendingResult.of(rows);
  }
}
