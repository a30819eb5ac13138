package dev.nearbench.gpu.internal.dynamic;

import dev.nearbench.QueryOrder;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;

/**
 * Keys, or the low ends of ranges, in the order in which threads take them.
 *
 * @param ordered the keys, with their original rows as values if they were sorted
 */
record Queries(Gpu gpu, DeviceEntries ordered) {
  static Queries of(Gpu gpu, Buffers scratch, KeySource given, QueryOrder order) {
    DeviceEntries keys =
        DeviceEntries.of(gpu, scratch, given instanceof HostKeys host ? host.keysOnly() : given);
    if (order == QueryOrder.AS_GIVEN) {
      return new Queries(
          gpu, new DeviceEntries(keys.type(), keys.count(), false, keys.keys(), keys.keys()));
    }
    DeviceEntries sorted = DeviceEntries.allocate(scratch, keys.type(), keys.count(), true);
    RowMoves.number(gpu, keys.count(), sorted.values());
    RadixSort.sort(
        gpu,
        new DeviceEntries(keys.type(), keys.count(), true, keys.keys(), sorted.values()),
        sorted);
    return new Queries(gpu, sorted);
  }

  void lookUp(DeviceRun run, boolean oldest, Buffer answers) {
    gpu.launchOver(
        DeviceRun.program(gpu, ordered.type()),
        "look_up",
        ordered.count(),
        run.entries().keys(),
        run.size(),
        run.nodes(),
        run.depth(),
        run.entries().values(),
        ordered.keys(),
        ordered.count(),
        ordered.values(),
        ordered.hasValuesFlag(),
        oldest ? 1 : 0,
        answers);
  }

  /** Adds each range's entries in a run to its total. */
  void count(DeviceRun run, Buffer highs, Buffer totals) {
    findRanges(run, highs, totals, 0, totals, totals);
  }

  /** Counts, and notes where in the run each range's entries start and how many they are. */
  void locate(DeviceRun run, Buffer highs, Buffer totals, Buffer firsts, Buffer counts) {
    findRanges(run, highs, totals, 1, firsts, counts);
  }

  private void findRanges(
      DeviceRun run, Buffer highs, Buffer totals, int listing, Buffer firsts, Buffer counts) {
    gpu.launchOver(
        DeviceRun.program(gpu, ordered.type()),
        "find_ranges",
        ordered.count(),
        run.entries().keys(),
        run.size(),
        run.nodes(),
        run.depth(),
        ordered.keys(),
        ordered.count(),
        ordered.values(),
        ordered.hasValuesFlag(),
        highs,
        totals,
        listing,
        firsts,
        counts);
  }
}
