package dev.nearbench.internal.shards;

import dev.nearbench.DeviceMemoryException;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * One device's range of an index. The device keeps the first rows, in as few shards as it can, and
 * each search streams the rest through the room that is left:
 *
 * <pre>
 * |------ kept ------|--- kept ---|-window-|-window-|-window-|
 * </pre>
 *
 * Sizes are estimates, and other programs use the device too. So a plan that runs out of memory is
 * dropped for one with half the room.
 */
final class DeviceShards<E> {
  private static final int MAX_PLANS = 8;

  /** No index is smaller than its points and this share more, so less room is not worth a try. */
  private static final double MIN_GROWTH = 1.25;

  private final DeviceMemory memory;
  private final int device;
  private final ShardBuilder<E> builder;
  private final IndexRows data;
  private final List<Shard<E>> kept = new ArrayList<>();
  private int[] windows = {};

  /** Whether the windows are shards that the index itself has fixed. */
  private boolean fixed;

  /** An engine over {@code count} rows from the id {@code first} on. */
  record Shard<E>(E engine, int first, int count) {}

  DeviceShards(DeviceMemory memory, int device, ShardBuilder<E> builder, IndexRows data) {
    this.memory = memory;
    this.device = device;
    this.builder = builder;
    this.data = data;
  }

  /** Places a range of the rows, in shards of any size. */
  void place(int first, int end) {
    boolean held = end - first == data.given().size() && memory.holds(data.given());
    if (held
        ? tryToKeep(RowStream.boundsOfParts(data.given()))
        : end - first <= memory.maxRows(data.dim()) && tryToKeep(new int[] {first, end})) {
      return;
    }
    long room = memory.freeBytes();
    long need = (end - first) * memory.peakBytes(data.dim());
    for (int plan = 1; ; plan++, room = Math.min(room, need) / 2) {
      try {
        divide(first, end, room);
        return;
      } catch (DeviceMemoryException e) {
        release();
        if (plan == MAX_PLANS) {
          throw e;
        }
      }
    }
  }

  /** Places all the rows in given shards, which are all kept or else all streamed. */
  void placeFixed(int[] bounds) {
    fixed = true;
    if (!tryToKeep(bounds)) {
      stream(bounds);
    }
  }

  /** Keeps one shard, or fails. */
  void keep(int first, int end, boolean lean) {
    RowSource rows = (lean ? data.retain() : data.given()).slice(first, end - first);
    E engine =
        BadRowException.numberingFrom(
            first,
            () ->
                (lean ? builder.lean().orElseThrow() : builder.full()).build(device, rows, first));
    kept.add(new Shard<>(engine, first, end - first));
  }

  List<Shard<E>> kept() {
    return kept;
  }

  void forEach(Consumer<Shard<E>> action) {
    for (Shard<E> shard : kept) {
      action.accept(shard);
    }
    if (windows.length > 1) {
      // There is room for only one stream at a time.
      synchronized (memory) {
        visit(fittingWindows(), action);
      }
    }
  }

  void release() {
    kept.forEach(shard -> builder.release().accept(shard.engine()));
    kept.clear();
  }

  /** A later index, such as that of a filter, may have taken some of the windows' room. */
  private int[] fittingWindows() {
    long fitting = memory.freeBytes() / streamedBytes();
    return fixed || fitting >= (windows[1] - windows[0]) * 3L / 4
        ? windows
        : Sizes.evenBounds(windows[0], windows[windows.length - 1], (int) Math.max(1, fitting));
  }

  /** Returns what a row of a window needs: in one that is indexed, and in the next. */
  private long streamedBytes() {
    return memory.peakBytes(data.dim()) + memory.keptBytes(data.dim());
  }

  private boolean tryToKeep(int[] bounds) {
    long room = memory.freeBytes();
    int count = bounds[bounds.length - 1] - bounds[0];
    boolean held = memory.holds(data.given());
    double least =
        memory.usedBytes().isPresent()
            ? MIN_GROWTH * Float.BYTES * data.dim()
            : memory.peakBytes(data.dim());
    if (!held && least * count > room) {
      return false;
    }
    long before = memory.usedBytes().orElse(0);
    try {
      for (int shard = 0; shard + 1 < bounds.length; shard++) {
        keep(bounds[shard], bounds[shard + 1], false);
      }
      if (held || memory.usedBytes().orElse(0) - before <= room) {
        return true;
      }
    } catch (DeviceMemoryException tooLarge) {
      // The caller has a plan that needs less.
    }
    release();
    return false;
  }

  private void divide(int first, int end, long room) {
    int dim = data.dim();
    long peak = memory.peakBytes(dim);
    int window = RowStream.window(memory, room, dim);
    long streaming = window * streamedBytes();
    boolean lean =
        builder.lean().isPresent()
            && memory.usedBytes().isPresent()
            && (end - first) * memory.keptBytes(dim) > room;
    int next = first;
    for (long left = room; next < end; ) {
      int rest = end - next;
      boolean last = rest <= memory.maxRows(dim) && rest * peak <= left;
      int count =
          last
              ? rest
              : Sizes.clamp((left - streaming) / peak, 0, Math.min(rest, memory.maxRows(dim)));
      if (count < rest && count <= window / 2) {
        break;
      }
      OptionalLong before = memory.usedBytes();
      keep(next, next + count, lean);
      left -=
          before.isPresent() ? memory.usedBytes().orElseThrow() - before.getAsLong() : count * peak;
      next += count;
    }
    if (next < end) {
      stream(Sizes.evenBounds(next, end, window));
    }
  }

  /** Builds the first window, so that a lack of memory shows now and not in a search. */
  private void stream(int[] bounds) {
    visit(Arrays.copyOf(bounds, 2), shard -> {});
    windows = bounds;
  }

  private void visit(int[] bounds, Consumer<Shard<E>> action) {
    RowStream.forEach(
        memory,
        data.retain(),
        bounds,
        (rows, first) -> {
          E engine =
              BadRowException.numberingFrom(first, () -> builder.full().build(device, rows, first));
          try {
            action.accept(new Shard<>(engine, first, rows.count()));
          } finally {
            builder.release().accept(engine);
          }
        });
  }
}
