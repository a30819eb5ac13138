package dev.nearbench.gpu.internal.kdtree;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.gpu.internal.spatial.DeviceIndex;
import dev.nearbench.gpu.internal.spatial.Orders;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.List;
import java.util.function.BiConsumer;

/** The tuned k-d tree, which {@code kdtree/bucket_walk.h} describes. */
public record BucketTree(RowLayout layout, Buffer rows, Buffer nodes, int count, int firstLeaf) {

  /** Returns the program that finishes subtrees. */
  public static Program finisher(int groupLimit, RowLayout layout) {
    return Program.of(
        "kdtree/finish.cl",
        Program.usualGroup(groupLimit),
        layout.define(),
        "SPAN " + span(layout),
        "LEAF " + WalkPrograms.LEAF);
  }

  public static BucketTree build(Gpu gpu, Buffers owner, DeviceRows data) {
    return build(gpu, owner, data, gpu::phase);
  }

  /** Builds a tree for internal use, without reporting its steps to the phase listener. */
  public static BucketTree buildWithoutPhases(Gpu gpu, Buffers owner, DeviceRows data) {
    return build(gpu, owner, data, (name, step) -> step.run());
  }

  /** Returns points in the order of such a tree's leaves. */
  public static Buffer orderRows(Gpu gpu, Buffers owner, DeviceRows points) {
    return buildWithoutPhases(gpu, owner, points).rows();
  }

  private static BucketTree build(
      Gpu gpu, Buffers owner, DeviceRows data, BiConsumer<String, Runnable> phases) {
    int count = data.count();
    RowLayout layout = new RowLayout(data.dim());
    Buffer rows = layout.allocate(owner, count);
    try (Buffers scratch = new Buffers(gpu)) {
      AxisLists lists = new AxisLists(gpu, scratch, count, data.dim(), Variant.TUNED);
      phases.accept(TreePhases.PRESORT, () -> presort(gpu, data, lists));
      phases.accept(TreePhases.PARTITION, () -> partition(gpu, data, lists, rows));
    }
    return over(gpu, owner, layout, rows, count);
  }

  /**
   * Queues the computation of the bounding boxes over rows that are already in the tree's order.
   */
  public static BucketTree over(Gpu gpu, Buffers owner, RowLayout layout, Buffer rows, int count) {
    int firstLeaf = Integer.highestOneBit(2 * ceilDiv(count, WalkPrograms.LEAF) - 1);
    Buffer nodes = layout.allocate(owner, 4L * firstLeaf);
    layout.enclose(
        gpu,
        new RowLayout.Entries(rows, 1, 0, count),
        WalkPrograms.LEAF,
        nodes,
        firstLeaf,
        firstLeaf);
    for (int level = firstLeaf; level > 1; level /= 2) {
      layout.enclose(
          gpu, new RowLayout.Entries(nodes, 2, level, level), 2, nodes, level / 2, level / 2);
    }
    return new BucketTree(layout, rows, nodes, count, firstLeaf);
  }

  public DeviceIndex index() {
    WalkPrograms programs = new WalkPrograms(WalkPrograms.Kind.BUCKETS, layout);
    return new DeviceIndex(
        programs,
        count,
        List.of(rows, nodes, count, firstLeaf),
        DeviceIndex.PacketPolicy.inKdTree(count, layout.dim()));
  }

  /** Returns the points of a subtree: as many as fit 32 KB of local memory with their lists. */
  private static int span(RowLayout layout) {
    return Integer.highestOneBit((30 << 10) / (6 * layout.padded() + 2));
  }

  private static void presort(Gpu gpu, DeviceRows data, AxisLists lists) {
    for (int axis = 0; axis < data.dim(); axis++) {
      try (Buffers scratch = new Buffers(gpu)) {
        DeviceEntries order = Orders.numbered(gpu, scratch, data.count());
        Orders.keyByAxis(gpu, Orders.Centres.of(data, data.dim()), axis, order);
        RadixSort.sort(gpu, order, order);
        lists.set(axis, order.values());
      }
    }
  }

  private static void partition(Gpu gpu, DeviceRows data, AxisLists lists, Buffer rows) {
    RowLayout layout = new RowLayout(data.dim());
    int count = data.count();
    int span = span(layout);
    for (int level = Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
        1L << level > span;
        level--) {
      lists.chooseAxes(level, data.buffer());
      lists.split(level);
    }
    try (Buffer numbers = gpu.allocate((long) count * Short.BYTES)) {
      gpu.launch(
          gpu.fit(limit -> finisher(limit, layout)),
          "finish",
          ceilDiv(count, span),
          lists.lists(),
          lists.pitch(),
          count,
          data.dim(),
          data.buffer(),
          numbers,
          rows);
    }
  }
}
