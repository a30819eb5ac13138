package dev.nearbench.gpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** A stable radix sort, lowest digit first. No group waits for another, so any device runs it. */
public final class RadixSort {
  private static final int DIGITS = 256;
  private static final int CHUNKS_PER_UNIT = Integer.getInteger("cu", 6);

  private RadixSort() {}

  /** Queues the sort of entries into others of the same shape, or into themselves. */
  public static void sort(Gpu gpu, DeviceEntries from, DeviceEntries to) {
    SortPrograms tuning = SortPrograms.radix(gpu.limits().groupSize(), from.type());
    int count = from.count();
    int tiles = ceilDiv(count, tuning.scattered());
    int run = Math.max(1, ceilDiv(tiles, (long) CHUNKS_PER_UNIT * gpu.info().computeUnits()));
    int chunks = ceilDiv(tiles, run);
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceEntries spare = from.resized(scratch, count);
      Buffer within = scratch.bytes((long) tiles * DIGITS * Integer.BYTES);
      Buffer table = scratch.bytes((long) chunks * DIGITS * Integer.BYTES);
      DeviceEntries source = from;
      // A key has an even number of digits, so the last pass writes the output.
      for (int digit = 0; digit < from.type().bytes(); digit++) {
        DeviceEntries target = digit % 2 == 0 ? spare : to;
        int shift = Byte.SIZE * digit;
        gpu.launch(
            tuning.program(),
            "count_digits",
            chunks,
            source.keys(),
            count,
            shift,
            run,
            within,
            table);
        Scans.scan(gpu, table, chunks * DIGITS, table);
        gpu.launch(
            tuning.program(),
            "scatter_digits",
            tiles,
            source.keys(),
            source.values(),
            from.paired(),
            count,
            shift,
            run,
            within,
            table,
            target.keys(),
            target.values());
        source = target;
      }
    }
  }
}
