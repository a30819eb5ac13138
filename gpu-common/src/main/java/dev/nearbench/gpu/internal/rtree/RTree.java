package dev.nearbench.gpu.internal.rtree;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.gpu.internal.spatial.DeviceIndex;
import dev.nearbench.gpu.internal.spatial.Orders;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.List;
import java.util.Optional;

/** Loads points or boxes, by Sort-Tile-Recursive, into the R-tree of {@code rtree/walk.h}. */
public final class RTree {
  /** Up to this many entries, merge sort is quicker than radix sort, as it has fewer launches. */
  private static final int MAX_MERGE_SORTED = 1 << 16;

  private final Gpu gpu;
  private final Tiling tiling;
  private final RowLayout layout;

  private RTree(Gpu gpu, Tiling tiling) {
    this.gpu = gpu;
    this.tiling = tiling;
    layout = new RowLayout(tiling.dim());
  }

  /**
   * Takes rows that are points, or the two corners of boxes.
   *
   * @param topDown if given, it orders the points when tiling leaves too many slivers
   */
  public static DeviceIndex build(
      Gpu gpu, Buffers owner, DeviceRows data, Tiling tiling, Optional<Orders.TreeOrder> topDown) {
    return gpu.phaseOf(TreePhases.INDEX, () -> new RTree(gpu, tiling).load(owner, data, topDown));
  }

  private DeviceIndex load(Buffers owner, DeviceRows data, Optional<Orders.TreeOrder> topDown) {
    int count = data.count();
    int corners = data.dim() / tiling.dim();
    Buffer rows = layout.allocate(owner, (long) count * corners);
    try (Buffers scratch = new Buffers(gpu)) {
      layout.pack(
          gpu, data, tile(scratch, Orders.Centres.of(data, tiling.dim()), count, count), rows, 0);
    }
    boolean tiled = topDown.isEmpty() || !hasSlivers(rows, count);
    if (!tiled) {
      rows.close();
      try (Buffers scratch = new Buffers(gpu)) {
        rows = owner.hold(topDown.get().rows(gpu, scratch, data).share());
      }
    }
    List<Tiling.Level> levels = tiling.levels(count);
    Tiling.Level root = levels.get(levels.size() - 1);
    Buffer nodes = layout.allocate(owner, 2L * (root.first() + root.slots()));
    RowLayout.Entries below = new RowLayout.Entries(rows, corners, 0, count);
    for (Tiling.Level level : levels) {
      if (level.equals(root) || !tiled) {
        layout.enclose(gpu, below, tiling.capacity(), nodes, level.first(), level.slots());
      } else {
        loadLevel(below, level, nodes);
      }
      below = new RowLayout.Entries(nodes, 2, level.first(), level.count());
    }
    WalkPrograms programs =
        new WalkPrograms(
            corners == 1 ? WalkPrograms.Kind.R_TREE : WalkPrograms.Kind.R_TREE_OF_BOXES, layout);
    return new DeviceIndex(
        programs,
        count,
        List.of(rows, nodes, count, tiling.capacity(), levels.get(0).slots(), root.first()),
        DeviceIndex.PacketPolicy.inRTree(count, tiling.capacity()));
  }

  private boolean hasSlivers(Buffer rows, int count) {
    if (count < Tiling.MIN_REPACKED) {
      return false;
    }
    int leaves = ceilDiv(count, tiling.capacity());
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer boxes = layout.allocate(scratch, 2L * leaves);
      Buffer slivers = scratch.words(1, 0);
      layout.enclose(
          gpu, new RowLayout.Entries(rows, 1, 0, count), tiling.capacity(), boxes, 0, leaves);
      gpu.launchEach(
          layout.program(), "count_slivers", leaves, boxes, leaves, Tiling.SLIVER_RATIO, slivers);
      return tiling.tooManySlivers(gpu.readInt(slivers), leaves);
    }
  }

  private void loadLevel(RowLayout.Entries below, Tiling.Level level, Buffer nodes) {
    int slots = level.slots();
    int words = 2 * layout.stride();
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer packed = layout.allocate(scratch, 2L * slots);
      Buffer tiled = layout.allocate(scratch, 2L * slots);
      layout.enclose(gpu, below, tiling.capacity(), packed, 0, slots);
      Buffer order =
          tile(scratch, new Orders.Centres(packed, words, layout.stride()), level.count(), slots);
      RowMoves.gather(gpu, packed, new RowMoves.Picked(order, 0, slots), words, tiled);
      RowMoves.copy(gpu, tiled, (long) slots * words, nodes, (long) level.first() * words);
    }
  }

  /**
   * Returns an order of {@code slots} entries whose first {@code count} are tiled. One sort an
   * axis, keyed by slab and coordinate, stands for a sort of each slab.
   */
  private Buffer tile(Buffers owner, Orders.Centres centres, int count, int slots) {
    Buffer order = owner.bytes((long) slots * Integer.BYTES);
    Buffer keys = owner.bytes((long) count * Long.BYTES);
    RowMoves.number(gpu, slots, order);
    int[] slabs = tiling.slabs(count);
    for (int axis = 0; axis < tiling.dim(); axis++) {
      int slabCount = ceilDiv(count, slabs[axis]);
      DeviceEntries entries =
          new DeviceEntries(
              slabCount == 1 ? KeyType.FLOAT : KeyType.LONG, count, true, keys, order);
      if (slabCount == 1) {
        Orders.keyByAxis(gpu, centres, axis, entries);
      } else {
        gpu.launchEach(
            Orders.PROGRAM,
            "slab_keys",
            count,
            centres.rows(),
            centres.pitch(),
            centres.high(),
            axis,
            order,
            count,
            slabs[axis],
            keys);
      }
      if (count <= MAX_MERGE_SORTED) {
        MergeSort.sort(gpu, entries, entries);
      } else {
        RadixSort.sort(gpu, entries, entries, slabCount == 1 ? 4 : slabCount <= 1 << 16 ? 6 : 8);
      }
    }
    return order;
  }
}
