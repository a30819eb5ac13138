package dev.nearbench.gpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.util.List;

/**
 * A stable radix sort, lowest digit first. Where groups may wait for each other it is Onesweep,
 * with one launch a pass; elsewhere a pass counts, scans and scatters.
 */
public final class RadixSort {
  private static final int DIGITS = 256;
  private static final int GROUPS_PER_UNIT = 8;

  /** Onesweep's status words have 30 bits for a count, which includes the last tile's padding. */
  private static final int MAX_ONESWEEP_KEYS = 1_000_000_000;

  private interface Pass {
    void run(int digit, DeviceEntries source, DeviceEntries target);
  }

  private RadixSort() {}

  /** Queues the sort of entries into others of the same shape, or into themselves. */
  public static void sort(Gpu gpu, DeviceEntries from, DeviceEntries to) {
    sort(gpu, from, to, from.type().bytes());
  }

  /** Sorts keys that agree above their lowest {@code digits} bytes, an even number. */
  public static void sort(Gpu gpu, DeviceEntries from, DeviceEntries to, int digits) {
    // Devices with small groups take the other form too, which lets PoCL test both.
    boolean useOnesweep =
        gpu.limits().groupsProgress()
            && gpu.limits().groupSize() >= DIGITS
            && from.count() <= MAX_ONESWEEP_KEYS;
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceEntries spare = from.resized(scratch, from.count());
      Pass pass =
          useOnesweep ? onesweepPass(gpu, scratch, from) : countScanScatterPass(gpu, scratch, from);
      // The digits are even in number, so the last pass writes the output.
      for (int digit = 0; digit < digits; digit += 2) {
        pass.run(digit, digit == 0 ? from : to, spare);
        pass.run(digit + 1, spare, to);
      }
    }
  }

  private static Pass onesweepPass(Gpu gpu, Buffers scratch, DeviceEntries from) {
    KeyType type = from.type();
    Program program =
        gpu.remembered(
            List.of(RadixSort.class, type),
            () -> SortPrograms.fit(gpu, limit -> SortPrograms.onesweep(limit, type)).program());
    int passes = type.bytes();
    int tiles = ceilDiv(from.count(), (long) program.threads() * SortPrograms.onesweepItems(type));
    Buffer state = scratch.words((passes * (tiles + 1L) + 1) * DIGITS, 0);
    gpu.launch(
        program,
        "count_all_digits",
        Math.min(2 * tiles, GROUPS_PER_UNIT * gpu.info().computeUnits()),
        from.keys(),
        from.count(),
        state);
    Scans.scan(gpu, state, passes * DIGITS, state);
    return (digit, source, target) ->
        gpu.launch(
            program,
            "onesweep_pass",
            tiles,
            source.keys(),
            source.values(),
            from.hasValuesFlag(),
            from.count(),
            digit,
            state,
            target.keys(),
            target.values());
  }

  private static Pass countScanScatterPass(Gpu gpu, Buffers scratch, DeviceEntries from) {
    SortPrograms tuning = SortPrograms.fit(gpu, limit -> SortPrograms.radix(limit, from.type()));
    int count = from.count();
    int tiles = ceilDiv(count, tuning.scatterTile());
    int run = Math.max(1, ceilDiv(tiles, (long) GROUPS_PER_UNIT * gpu.info().computeUnits()));
    int chunks = ceilDiv(tiles, run);
    Buffer within = scratch.bytes((long) tiles * DIGITS * Integer.BYTES);
    Buffer table = scratch.bytes((long) chunks * DIGITS * Integer.BYTES);
    return (digit, source, target) -> {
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
          from.hasValuesFlag(),
          count,
          shift,
          run,
          within,
          table,
          target.keys(),
          target.values());
    };
  }
}
