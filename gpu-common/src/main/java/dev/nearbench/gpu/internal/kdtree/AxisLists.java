package dev.nearbench.gpu.internal.kdtree;

import static dev.nearbench.internal.Sizes.ceilDiv;
import static dev.nearbench.internal.Sizes.roundUp;

import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;

/**
 * The points in the order of each axis, which {@code kdtree/partition.cl} splits level by level.
 */
public final class AxisLists {
  private static final int WORD = Integer.SIZE;

  private final Gpu gpu;
  private final Program program;
  private final int count;
  private final int dim;
  private final int pitch;
  private final int words;
  private final Buffer sides;
  private final Buffer axes;
  private final Buffer masks;
  private final Buffer counts;
  private Buffer lists;
  private Buffer spare;

  AxisLists(Gpu gpu, Buffers scratch, int count, int dim, Variant variant) {
    this.gpu = gpu;
    this.count = count;
    this.dim = dim;
    program = gpu.fit(limit -> program(limit, variant));
    pitch = roundUp(count, WORD);
    words = pitch / WORD * dim * (variant == Variant.PUBLISHED ? 2 : 1);
    lists = scratch.bytes((long) pitch * dim * Integer.BYTES);
    spare = scratch.bytes((long) pitch * dim * Integer.BYTES);
    sides = scratch.bytes(pitch);
    axes = scratch.bytes(pitch / WORD);
    masks = scratch.bytes((long) words * Integer.BYTES);
    counts = scratch.bytes((long) words * Integer.BYTES);
  }

  public static Program program(int groupLimit, Variant variant) {
    return Program.of("kdtree/partition.cl", Program.usualGroup(groupLimit), variant.name());
  }

  /** Returns all the lists, {@link #pitch} apart. */
  Buffer lists() {
    return lists;
  }

  int pitch() {
    return pitch;
  }

  void set(int axis, Buffer order) {
    RowMoves.copy(gpu, order, count, lists, (long) axis * pitch);
  }

  /** Queues the choice of the widest axis for each segment of {@code 2^level} points. */
  void chooseAxes(int level, Buffer points) {
    gpu.launchOver(
        program,
        "choose_axes",
        ceilDiv(count, 1L << level),
        lists,
        pitch,
        count,
        level,
        dim,
        points,
        axes);
  }

  /** Queues the split of every segment of a level. */
  void split(int level) {
    gpu.fill(sides, pitch / Integer.BYTES, 0);
    gpu.launchOver(program, "mark_sides", count, lists, pitch, count, level, dim, axes, sides);
    gpu.launchOver(
        program,
        "count_sides",
        (long) pitch / WORD * dim,
        lists,
        pitch,
        count,
        level,
        dim,
        axes,
        sides,
        masks,
        counts);
    Scans.scan(gpu, counts, words, counts);
    gpu.launchOver(
        program, "move_sides", count, lists, pitch, count, level, dim, axes, masks, counts, spare);
    Buffer moved = spare;
    spare = lists;
    lists = moved;
  }
}
