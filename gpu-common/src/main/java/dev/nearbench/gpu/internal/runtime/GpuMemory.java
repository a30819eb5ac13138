package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.BackendOptions;
import dev.nearbench.gpu.internal.device.Device;

/** A device's memory: its pool of buffers, and how it is divided between indexes and searches. */
public final class GpuMemory {
  /** The driver and the compiled kernels need some of the device too. */
  private static final double USABLE_SHARE = 0.95;

  /** A search, with its queries and results, takes up to this many scratch budgets. */
  private static final double SEARCH_BUDGETS = 1.5;

  private final BufferPool pool;
  private final long usableBytes;
  private final long scratchBytes;

  GpuMemory(Device device, BackendOptions options) {
    long total = device.info().memoryBytes();
    long largest = device.limits().allocationBytes();
    long limit = options.memoryBytes();
    usableBytes = Math.min(limit, (long) (USABLE_SHARE * (double) total));
    scratchBytes =
        Math.min(Math.min(options.scratchBytes(), limit / 8), Math.min(total / 4, largest));
    pool = new BufferPool(device::allocate, largest, 2 * scratchBytes, limit);
  }

  /** Returns what the device, or the user's limit on it, allows for buffers. */
  public long usableBytes() {
    return usableBytes;
  }

  /** Returns what further indexes may take. The smallest can always borrow from the searches. */
  public long freeBytes() {
    long free = usableBytes - usedBytes() - (long) (SEARCH_BUDGETS * (double) scratchBytes);
    return Math.max(free, scratchBytes / 4);
  }

  public long usedBytes() {
    return pool.usedBytes();
  }

  public long peakBytes() {
    return pool.peakBytes();
  }

  long scratchBytes() {
    return scratchBytes;
  }

  BufferPool pool() {
    return pool;
  }
}
