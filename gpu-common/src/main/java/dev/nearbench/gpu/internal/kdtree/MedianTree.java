package dev.nearbench.gpu.internal.kdtree;

import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.gpu.internal.spatial.DeviceIndex;
import dev.nearbench.gpu.internal.spatial.Orders;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.List;

/** Builds the published k-d tree, which {@code kdtree/median.h} describes. */
public final class MedianTree {
  public static final Program PROGRAM = Program.of("kdtree/medians.cl", Program.SMALL_GROUP);

  private static final int NODE_BYTES = 24;

  private final Gpu gpu;
  private final DeviceRows data;
  private final RowLayout layout;

  /** Every point in lexicographic order, so that equal ones are a run with ascending ids. */
  private final Buffer rows;

  private MedianTree(Gpu gpu, Buffers owner, DeviceRows data) {
    this.gpu = gpu;
    this.data = data;
    layout = new RowLayout(data.dim());
    rows = layout.allocate(owner, data.count());
  }

  public static DeviceIndex build(Gpu gpu, Buffers owner, DeviceRows data) {
    return new MedianTree(gpu, owner, data).build(owner);
  }

  private DeviceIndex build(Buffers owner) {
    try (Buffers scratch = new Buffers(gpu)) {
      gpu.phase(TreePhases.PRESORT, this::sortRows);
      DeviceEntries starts = gpu.phaseOf(TreePhases.COLLAPSE, () -> findRuns(scratch));
      int distinct = starts.count() - 1;
      AxisLists lists = new AxisLists(gpu, scratch, distinct, data.dim(), Variant.PUBLISHED);
      gpu.phase(TreePhases.PRESORT, () -> sortAxes(starts.keys(), distinct, lists));
      Buffer nodes = owner.bytes((long) distinct * NODE_BYTES);
      gpu.phase(
          TreePhases.PARTITION,
          () -> {
            for (int depth = 0; distinct >> depth > 1; depth++) {
              lists.split(depth);
            }
            gpu.launchEach(
                PROGRAM,
                "link_nodes",
                distinct,
                lists.lists(),
                distinct,
                starts.keys(),
                rows,
                layout.stride(),
                data.dim(),
                nodes);
          });
      return new DeviceIndex(
          new WalkPrograms(WalkPrograms.Kind.MEDIANS, layout),
          data.count(),
          List.of(rows, nodes, distinct));
    }
  }

  private void sortRows() {
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceEntries order = Orders.numbered(gpu, scratch, data.count());
      for (int axis = data.dim() - 1; axis >= 0; axis--) {
        Orders.keyByAxis(gpu, Orders.Centres.of(data, data.dim()), axis, order);
        MergeSort.sort(gpu, order, order);
      }
      layout.pack(gpu, data, order.values(), rows, 0);
    }
  }

  /** Returns where each run of equal rows starts, and then where the last ends. */
  private DeviceEntries findRuns(Buffers owner) {
    int count = data.count();
    try (Buffer flags = gpu.allocate((count + 1L) * Integer.BYTES)) {
      gpu.launchEach(
          PROGRAM, "flag_distinct", count + 1L, rows, layout.stride(), count, data.dim(), flags);
      return Scans.compact(gpu, owner, flags, count + 1);
    }
  }

  /** A stable sort by one axis turns the next axis's cyclic super-key into that axis's own. */
  private void sortAxes(Buffer starts, int distinct, AxisLists lists) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer points = layout.allocate(scratch, distinct);
      RowMoves.gather(gpu, rows, new RowMoves.Picked(starts, 0, distinct), layout.stride(), points);
      DeviceEntries order = Orders.numbered(gpu, scratch, distinct);
      lists.set(0, order.values());
      for (int axis = data.dim() - 1; axis > 0; axis--) {
        Orders.keyByAxis(gpu, new Orders.Centres(points, layout.stride(), 0), axis, order);
        MergeSort.sort(gpu, order, order);
        lists.set(axis, order.values());
      }
    }
  }
}
