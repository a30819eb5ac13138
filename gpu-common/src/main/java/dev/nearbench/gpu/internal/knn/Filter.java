package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;

/** Lists the points that may be within each query's limit, and never misses one that is. */
interface Filter {
  /** Returns the scratch memory that {@link #begin} takes for a query. */
  long bytesPerQuery();

  /** Prepares a batch of queries whose results so far are in {@code lists}. */
  Batch begin(Buffers scratch, DeviceRows queries, Candidates candidates, Buffer lists, int k);

  /** Lowers the batch's limits to the pass's rank, then lists the pass's candidates afresh. */
  @FunctionalInterface
  interface Batch {
    void run(PassPlan.Pass pass);
  }
}
