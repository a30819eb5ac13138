package dev.nearbench.gpu.internal.primitives;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.util.Arrays;

/** Reduction, exclusive scan and compaction of unsigned 32-bit words. */
public final class Scans {
  /** Odd, so that threads' runs start in different banks. */
  private static final int ITEMS = 15;

  /** Few enough that each group can add up the sums of those before it. */
  private static final int MAX_GROUPS = 1024;

  /** One group scans this many tiles in the time of a second launch. */
  private static final int MAX_SINGLE_GROUP_TILES = 2;

  private final Gpu gpu;
  private final Program program;
  private final Buffer words;
  private final int count;
  private final int span;
  private final int groups;

  private Scans(Gpu gpu, Buffer words, int count) {
    this.gpu = gpu;
    this.words = words;
    this.count = count;
    program = gpu.remembered(Scans.class, () -> gpu.fit(Scans::program));
    int tile = program.threads() * ITEMS;
    int tiles = ceilDiv(count, tile);
    span =
        tile
            * (tiles <= MAX_SINGLE_GROUP_TILES
                ? MAX_SINGLE_GROUP_TILES
                : ceilDiv(tiles, MAX_GROUPS));
    groups = ceilDiv(count, span);
  }

  public static Program program(int groupLimit) {
    return Program.of("primitives/scan.cl", Program.usualGroup(groupLimit), "ITEMS " + ITEMS);
  }

  /** Waits for the sum of the words. */
  public static long reduce(Gpu gpu, Buffer words, int count) {
    Scans scans = new Scans(gpu, words, count);
    try (Buffer sums = scans.allocateSums()) {
      return scans.total(sums);
    }
  }

  /** Queues the sums of the words before each one. The output may be the input. */
  public static void scan(Gpu gpu, Buffer words, int count, Buffer out) {
    new Scans(gpu, words, count).queue(false, out);
  }

  /** Lists, as int keys, the rows whose word is 1 rather than 0. */
  public static DeviceEntries compact(Gpu gpu, Buffers owner, Buffer flags, int count) {
    Scans scans = new Scans(gpu, flags, count);
    try (Buffer sums = scans.allocateSums()) {
      DeviceEntries rows =
          DeviceEntries.allocate(owner, KeyType.INT, Math.toIntExact(scans.total(sums)), false);
      scans.scanSpans(sums, true, rows.keys());
      return rows;
    }
  }

  /** Queues the same list, for a caller who knows its length. */
  public static void compactInto(Gpu gpu, Buffer flags, int count, Buffer rows) {
    new Scans(gpu, flags, count).queue(true, rows);
  }

  private void queue(boolean compacting, Buffer out) {
    try (Buffer sums = allocateSums()) {
      if (groups > 1) {
        sumSpans(sums);
      }
      scanSpans(sums, compacting, out);
    }
  }

  private Buffer allocateSums() {
    return gpu.allocate((long) MAX_GROUPS * Long.BYTES);
  }

  private long total(Buffer sums) {
    sumSpans(sums);
    return Arrays.stream(gpu.readLongs(sums, groups)).sum();
  }

  private void sumSpans(Buffer sums) {
    gpu.launch(program, "sum_spans", groups, words, count, span, sums);
  }

  private void scanSpans(Buffer sums, boolean compacting, Buffer out) {
    gpu.launch(program, "scan_spans", groups, words, count, span, sums, compacting ? 1 : 0, out);
  }
}
