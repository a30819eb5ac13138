package dev.nearbench.gpu.internal.range;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.internal.range.Regions;

/** A batch of validated range queries, bound to an index. Neither call need wait for its work. */
public interface Matcher {
  /** Makes the matcher of a batch, which lives as long as {@code scratch}. */
  @FunctionalInterface
  interface Method {
    Matcher of(Buffers scratch, DeviceRows queries, Regions regions);
  }

  /** Writes each query's number of matches over the zeros in a buffer. */
  void count(Buffer counts);

  /**
   * Writes the keys of {@code count} queries from {@code first} on, each list in any order.
   *
   * @param offsets the scan of all the counts, of which only differences mean anything
   */
  void list(int first, int count, Buffer offsets, Buffer keys);
}
