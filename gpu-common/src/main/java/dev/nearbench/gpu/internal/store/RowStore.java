package dev.nearbench.gpu.internal.store;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowSource;

/**
 * An index's data, which is on the device or else passes through it. The rows that it returns are
 * validated.
 */
public interface RowStore {
  /**
   * Data of more than this many scratch budgets, or of over half the free memory, is not copied
   * whole.
   */
  int RESIDENT_BUDGETS = 4;

  /**
   * Keeps the data in buffers of {@code owner} if it is resident or fits, and otherwise on the
   * host.
   */
  static RowStore of(Gpu gpu, Buffers owner, RowSource data, Metric metric) {
    long bytes = data.size() * data.dim() * Float.BYTES;
    int copies =
        MetricDefinition.of(metric).preparation() == MetricDefinition.Preparation.NONE ? 1 : 2;
    boolean fits =
        bytes <= Math.min(gpu.limits().allocationBytes(), (long) Checks.MAX_ARRAY * Float.BYTES)
            && copies * bytes
                <= Math.min(RESIDENT_BUDGETS * gpu.scratchBytes(), gpu.memory().freeBytes() / 2);
    return fits || data instanceof ResidentRows
        ? new DeviceStore(gpu, PointPreparation.data(gpu, owner, data, metric), metric)
        : new StreamedStore(gpu, JoinedRows.immutable(data), metric);
  }

  /** Returns all the rows, for a self-join or a file. */
  RowSource source();

  /** Work on rows that start at the id {@code first}. */
  @FunctionalInterface
  interface Chunk {
    void take(DeviceRows rows, int first);
  }

  DeviceRows gather(Buffers owner, int[] ids);

  /** Gives all the rows, in one chunk or several. */
  void forEach(Chunk chunk);

  /** Returns the scratch bytes that {@link #rerank} needs for each candidate. */
  long candidateBytes();

  /** Fills the shortlist's queries' lists with their k nearest candidates. */
  void rerank(Shortlist shortlist, int k, Buffer lists);
}
