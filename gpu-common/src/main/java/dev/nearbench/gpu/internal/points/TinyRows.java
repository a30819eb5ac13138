package dev.nearbench.gpu.internal.points;

import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.DeviceLimitException;
import dev.nearbench.internal.metric.Score;

/**
 * Refuses data so near the origin that a device which flushes subnormal numbers to zero, as OpenCL
 * allows and Apple's GPUs do, would take distinct points for copies of each other.
 */
final class TinyRows {
  /** Coordinates this large are 2^-126 apart or more, so a gap between them is normal. */
  private static final float MIN_FOR_GAPS = 0x1p-103f;

  /** Coordinates this large are 2^-63 apart or more, so the square of a gap is normal. */
  private static final float MIN_FOR_SQUARES = 0x1p-40f;

  private TinyRows() {}

  static void refuse(Gpu gpu, DeviceRows rows, Score score) {
    refuse(gpu, rows, MIN_FOR_GAPS, 0);
    boolean multiplies =
        switch (score) {
          case L2, INNER_PRODUCT -> true;
          case L1, LINF, LP -> false;
        };
    if (multiplies) {
      // A single such row is usually the origin itself, with rounding noise.
      refuse(gpu, rows, MIN_FOR_SQUARES, 1);
    }
  }

  private static void refuse(Gpu gpu, DeviceRows rows, float minMagnitude, int allowed) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer counter = scratch.words(1, 0);
      gpu.launchOver(
          PointPreparation.CHECK,
          "count_tiny_rows",
          rows.count(),
          rows.buffer(),
          rows.count(),
          rows.dim(),
          minMagnitude,
          counter);
      int tiny = gpu.readInt(counter);
      if (tiny > allowed) {
        throw new DeviceLimitException(
            gpu.info().name()
                + " flushes subnormal numbers to zero, so it cannot measure the "
                + tiny
                + " data rows whose coordinates are all below "
                + minMagnitude
                + "; scale the data up, or use cpu-parallel");
      }
    }
  }
}
