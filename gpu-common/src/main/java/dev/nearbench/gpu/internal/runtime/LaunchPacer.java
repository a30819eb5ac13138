package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.LaunchLimits;
import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Sizes;
import java.util.function.LongSupplier;

/**
 * Keeps launches short. Windows, macOS and some Linux drivers reset a GPU whose queued work lasts a
 * few seconds, and a caller cannot be interrupted while it waits for a launch.
 *
 * <p>Work that is short by its estimate is one launch, with no waiting. Longer work is cut into
 * slices: the first is sized by the estimate, and each later one by the time that the last took.
 */
final class LaunchPacer {
  private static final double SLICE_SECONDS = 0.2;

  /** Later items may cost more than those timed so far, so slices grow by at most these factors. */
  private static final int MAX_GROWTH = 64;

  private static final int MAX_GROWTH_UNDER_WATCHDOG = 4;

  private final double sliceOperations;
  private final int maxGrowth;
  private final Runnable awaitDevice;
  private final LongSupplier nanoClock;

  /** The estimated operations that were queued since the device was last idle. */
  private double queuedOperations;

  LaunchPacer(LaunchLimits limits, Runnable awaitDevice, LongSupplier nanoClock) {
    sliceOperations = SLICE_SECONDS * limits.operationsPerSecond();
    maxGrowth = limits.watchdog() ? MAX_GROWTH_UNDER_WATCHDOG : MAX_GROWTH;
    this.awaitDevice = awaitDevice;
    this.nanoClock = nanoClock;
  }

  double sliceOperations() {
    return sliceOperations;
  }

  /** Notes that all queued work has ended. */
  void deviceIsIdle() {
    queuedOperations = 0;
  }

  /** Covers the items with slices. All but the last hold a multiple of {@code step} items. */
  void run(int items, int step, double operationsEach, Gpu.Slice slice) {
    double length = sliceOperations / operationsEach;
    if (queuedOperations > 0 && (queuedOperations > sliceOperations || length < items)) {
      awaitDevice.run();
      deviceIsIdle();
    }
    for (int first = 0, count; first < items; first += count) {
      Interrupts.check();
      int left = items - first;
      count = length >= left ? left : Math.min(left, Math.max(1, (int) (length / step)) * step);
      long start = nanoClock.getAsLong();
      slice.queue(first, count);
      if (count == left) {
        queuedOperations += count * operationsEach;
      } else {
        awaitDevice.run();
        deviceIsIdle();
        double seconds = (nanoClock.getAsLong() - start) / 1e9;
        length = count * Math.min(maxGrowth, SLICE_SECONDS / seconds);
      }
    }
  }

  /** Cuts the items into equal batches, which can reuse each other's buffers, and slices each. */
  void runInBatches(int items, int maxItems, double operationsEach, Gpu.Slice slice) {
    int length = Sizes.ceilDiv(items, Math.max(1, Sizes.ceilDiv(items, maxItems)));
    for (long done = 0; done < items; done += length) {
      int start = (int) done;
      run(
          Math.min(length, items - start),
          1,
          operationsEach,
          (first, count) -> slice.queue(start + first, count));
    }
  }
}
