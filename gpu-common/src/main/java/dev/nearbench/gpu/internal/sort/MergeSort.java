package dev.nearbench.gpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.util.List;

/** A stable merge sort, and the merge of two runs that it is made of. */
public final class MergeSort {
  /** Up to this many tiles, ranking them against each other is quicker than launching merges. */
  private static final int MAX_RANKED_TILES = 32;

  /**
   * Up to this many tiles, all groups run at once, and searching for their own Merge Path splits
   * takes no longer than a separate launch.
   */
  private static final int MAX_SELF_SPLIT_TILES = 128;

  private MergeSort() {}

  /** Queues the sort of entries into others of the same shape, or into themselves. */
  public static void sort(Gpu gpu, DeviceEntries from, DeviceEntries to) {
    SortPrograms tuning = SortPrograms.fit(gpu, limit -> SortPrograms.merge(limit, from.type()));
    int tiles = ceilDiv(from.count(), tuning.sortTile());
    boolean ranked = tiles > 1 && tiles <= MAX_RANKED_TILES;
    int passes = ranked ? 1 : Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, tiles - 1));
    try (Buffers scratch = new Buffers(gpu)) {
      // The two buffers alternate: sides[p % 2] is written when p passes remain.
      List<DeviceEntries> sides =
          List.of(to, passes == 0 ? to : from.resized(scratch, from.count()));
      DeviceEntries tiled = sides.get(passes % 2);
      gpu.launch(
          tuning.program(),
          "sort_tiles",
          tiles,
          from.keys(),
          from.values(),
          from.hasValuesFlag(),
          from.count(),
          tiled.keys(),
          tiled.values());
      if (ranked) {
        gpu.launchOver(
            tuning.program(),
            "rank_tiles",
            from.count(),
            tiled.keys(),
            tiled.values(),
            from.hasValuesFlag(),
            from.count(),
            to.keys(),
            to.values());
        return;
      }
      for (int pass = 0; pass < passes; pass++) {
        DeviceEntries source = sides.get((passes - pass) % 2);
        mergeRuns(gpu, source, source, 1 << pass, sides.get((passes - pass - 1) % 2));
      }
    }
  }

  /** Queues the merge of two sorted runs into new buffers. The first run wins ties. */
  public static DeviceEntries merge(
      Gpu gpu, Buffers owner, DeviceEntries first, DeviceEntries second) {
    DeviceEntries merged = first.resized(owner, first.count() + second.count());
    mergeRuns(gpu, first, second, 0, merged);
    return merged;
  }

  /** {@code run} is as {@code pair_of} in the kernel takes it. */
  private static void mergeRuns(
      Gpu gpu, DeviceEntries a, DeviceEntries b, int run, DeviceEntries to) {
    SortPrograms tuning = SortPrograms.fit(gpu, limit -> SortPrograms.merge(limit, to.type()));
    int tiles = ceilDiv(to.count(), tuning.sortTile());
    boolean presplit = tiles > MAX_SELF_SPLIT_TILES;
    try (Buffer splits = gpu.allocate((long) tiles * Integer.BYTES)) {
      if (presplit) {
        gpu.launchOver(
            tuning.program(),
            "split_tiles",
            tiles,
            a.keys(),
            a.count(),
            b.keys(),
            b.count(),
            run,
            tiles,
            splits);
      }
      gpu.launch(
          tuning.program(),
          "merge_tiles",
          tiles,
          a.keys(),
          a.values(),
          a.count(),
          b.keys(),
          b.values(),
          b.count(),
          to.hasValuesFlag(),
          run,
          presplit ? 1 : 0,
          splits,
          to.keys(),
          to.values());
    }
  }
}
