package dev.nearbench.gpu.internal.permutation;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;

/** An index's data, which is on the device or else passes through it. What it gives is checked. */
interface RowStore {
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
