package dev.nearbench.conformance.internal.support;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Optional;

/** A reference's prepared data: one array, or for a large set the rows that each thread is at. */
final class ReferenceRows {
  private static final int BLOCK_VALUES = 1 << 15;

  private final Points data;
  private final Metric metric;
  private final Optional<Block> whole;

  @SuppressWarnings("ThreadLocalUsage") // Each set of data has blocks of its own.
  private final ThreadLocal<Block> latest =
      ThreadLocal.withInitial(() -> new Block(0, 0, new float[0]));

  /** The rows from the id {@code first} to {@code end}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Block(int first, int end, float[] values) {}

  ReferenceRows(Points data, Metric metric) {
    this.data = data;
    this.metric = metric;
    whole =
        SourcePoints.rowsOf(data).isImmutable()
                && !Heap.holdsEasily((long) data.size() * data.dim())
            ? Optional.empty()
            : Optional.of(new Block(0, data.size(), Distances.prepared(data, metric)));
  }

  /** Returns a block with a row in it. A scan gets long blocks, and a lookup just the row. */
  Block holding(int id) {
    if (whole.isPresent()) {
      return whole.get();
    }
    Block block = latest.get();
    if (id < block.first() || id >= block.end()) {
      int count =
          id == block.end() ? Sizes.clamp(BLOCK_VALUES / data.dim(), 1, data.size() - id) : 1;
      block =
          new Block(
              id, id + count, Distances.prepared(SourcePoints.slice(data, id, count), metric));
      latest.set(block);
    }
    return block;
  }
}
