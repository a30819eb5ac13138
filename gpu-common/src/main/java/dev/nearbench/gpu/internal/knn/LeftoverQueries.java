package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.function.BiConsumer;

/**
 * A list on the device of the queries that a method has left: their count, and then their numbers.
 */
final class LeftoverQueries {
  private LeftoverQueries() {}

  static Buffer emptyList(Gpu gpu, Buffers owner, int capacity) {
    Buffer list = owner.bytes((capacity + 1L) * Integer.BYTES);
    gpu.fill(list, 1, 0);
    return list;
  }

  /**
   * Waits for a list, and gathers its queries in batches that take little of the scratch budget.
   *
   * @param resultBytes what the action allocates for each query
   * @param action gets a batch's rows and their numbers
   */
  static void forEachBatch(
      Gpu gpu,
      DeviceRows queries,
      Buffer list,
      long resultBytes,
      BiConsumer<DeviceRows, RowMoves.Picked> action) {
    int total = gpu.readInt(list);
    long queryBytes = (long) queries.dim() * Float.BYTES;
    int batch = Sizes.clamp(gpu.scratchBytes() / 16 / (queryBytes + resultBytes), 1, total);
    for (int done = 0; done < total; done += batch) {
      RowMoves.Picked picked = new RowMoves.Picked(list, 1 + done, Math.min(batch, total - done));
      try (Buffer rows = gpu.allocate(picked.count() * queryBytes)) {
        RowMoves.gather(gpu, queries.buffer(), picked, queries.dim(), rows);
        action.accept(queries.in(rows, picked.count()), picked);
      }
    }
  }
}
