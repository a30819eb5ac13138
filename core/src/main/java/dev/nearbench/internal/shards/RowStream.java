package dev.nearbench.internal.shards;

import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;

/** Passes rows through a device in windows, and copies each while the one before is worked on. */
final class RowStream {
  /** Longer windows save nothing, and lengthen the first copy, which nothing overlaps. */
  private static final long MAX_WINDOW_BYTES = 512 << 20;

  private RowStream() {}

  /** Returns the rows of a window, such that two of them leave over half of some room. */
  static int window(DeviceMemory memory, long room, int dim) {
    return Sizes.clamp(
        Math.min(room / 4 / memory.peakBytes(dim), MAX_WINDOW_BYTES / Float.BYTES / dim),
        1,
        memory.maxRows(dim));
  }

  /** Returns the first row of each part that some rows are stored in, and then their number. */
  static int[] boundsOfParts(RowSource rows) {
    List<RowSource> parts = rows.parts();
    int[] bounds = new int[parts.size() + 1];
    for (int part = 0; part < parts.size(); part++) {
      bounds[part + 1] = bounds[part] + parts.get(part).count();
    }
    return bounds;
  }

  /** Gives an action the rows of each window, which last for that call, and the first one's id. */
  static void forEach(
      DeviceMemory memory, RowSource rows, int[] bounds, ObjIntConsumer<RowSource> action) {
    Deque<PendingResult<RowSource>> coming = new ArrayDeque<>();
    IntConsumer fetch =
        window -> {
          if (window + 1 < bounds.length) {
            coming.add(
                memory.prefetch(rows.slice(bounds[window], bounds[window + 1] - bounds[window])));
          }
        };
    try {
      fetch.accept(0);
      for (int window = 0; !coming.isEmpty(); window++) {
        RowSource arrived = coming.element().read().get();
        Interrupts.check();
        fetch.accept(window + 1);
        action.accept(arrived, bounds[window]);
        coming.remove().release().run();
      }
    } finally {
      coming.forEach(pending -> pending.release().run());
    }
  }
}
