package dev.nearbench.gpu.internal.points;

import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.rows.RowSource;

/** Passes queries through the device in batches, so that only the heap limits their number. */
public final class QueryBatches {
  private QueryBatches() {}

  /** Work on one batch, which is not yet checked and starts at the caller's row {@code first}. */
  @FunctionalInterface
  public interface Action {
    void run(Buffers scratch, DeviceRows batch, int first);
  }

  /**
   * Takes a turn on the device. Resident queries are one batch, if their results fit.
   *
   * @param resultBytes the device memory that each query needs beyond its coordinates
   */
  public static void forEach(Gpu gpu, RowSource queries, long resultBytes, Action action) {
    long room = Math.max(gpu.scratchBytes() / 2, gpu.memory().freeBytes());
    if (queries instanceof ResidentRows
        && queries.size() * resultBytes <= Math.min(room, gpu.limits().allocationBytes())) {
      gpu.withScratch(scratch -> action.run(scratch, DeviceRows.of(gpu, scratch, queries), 0));
      return;
    }

    int dim = queries.dim();
    int maxBatch =
        clamp(gpu.scratchBytes() / 2 / (2L * dim * Float.BYTES + resultBytes), 1, queries.count());
    for (long done = 0; done < queries.count(); done += maxBatch) {
      int first = (int) done;
      int count = Math.min(maxBatch, queries.count() - first);
      gpu.withScratch(
          scratch ->
              action.run(scratch, DeviceRows.upload(gpu, scratch, queries, first, count), first));
    }
  }
}
