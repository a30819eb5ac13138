package dev.nearbench.internal.shards;

import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import java.util.OptionalLong;

/** What one device can hold, and how rows get there. For a Java backend that is the heap. */
public interface DeviceMemory {
  /** Returns the bytes that further indexes may take, and still leave room for a search. */
  long freeBytes();

  /** Returns the most coordinates that one engine takes. */
  long maxValues();

  /** Estimates what a brute-force index or an inverted file keeps for each row. */
  long keptBytes(int dim);

  /** Estimates the most that any index needs for each row while it is built. */
  long peakBytes(int dim);

  /**
   * Returns the bytes in use, where they are counted. Such a device also fails cleanly when it runs
   * out, which the heap does not.
   */
  default OptionalLong usedBytes() {
    return OptionalLong.empty();
  }

  /** Returns whether some rows are on this device already. */
  default boolean holds(RowSource rows) {
    return false;
  }

  /**
   * Starts to bring rows to the device, beside its other work. Reading the result waits for that.
   */
  default PendingResult<RowSource> prefetch(RowSource rows) {
    return PendingResult.of(rows);
  }

  /** Returns the most rows that one engine takes. */
  default int maxRows(int dim) {
    return Sizes.clamp(maxValues() / dim, 1, Integer.MAX_VALUE);
  }

  /** Returns how many rows surely fit one index now. */
  default int fittingRows(int dim) {
    return Sizes.clamp(freeBytes() / peakBytes(dim), 1, maxRows(dim));
  }
}
