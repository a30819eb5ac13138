package dev.nearbench.gpu.internal.spatial;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import java.util.List;

/** The orders that points are put in. An order is a buffer of row numbers. */
public final class Orders {
  public static final Program PROGRAM = Program.of("spatial/order.cl", Program.SMALL_GROUP);

  /** With fewer queries, sorting them costs more than it gains. */
  static final int MIN_SORTED = 4096;

  /** This many queries in one cell of the curve's grid are in no useful order. */
  private static final int CROWDED_CELL = 256;

  private static final int GROUPS_PER_UNIT = 8;

  private Orders() {}

  /**
   * Rows whose centres give keys.
   *
   * @param pitch the floats from one row to the next
   * @param high the floats from a box's lowest corner to its highest; 0 for points
   */
  public record Centres(Buffer rows, int pitch, int high) {
    public static Centres of(DeviceRows rows, int dim) {
      return new Centres(rows.buffer(), rows.dim(), rows.dim() - dim);
    }
  }

  /**
   * An order for packets.
   *
   * @param uneven whether the queries' density varies greatly
   */
  record PacketOrder(Buffer order, boolean uneven) {}

  /** Sorts points into the leaf order of a k-d tree. */
  @FunctionalInterface
  public interface TreeOrder {
    /** Returns the points in that order, as {@link RowLayout} stores them. */
    Buffer rows(Gpu gpu, Buffers owner, DeviceRows points);
  }

  /** Returns float keys of undefined content, with the values 0, 1, 2 and so on. */
  public static DeviceEntries numbered(Gpu gpu, Buffers owner, int count) {
    DeviceEntries entries = DeviceEntries.allocate(owner, KeyType.FLOAT, count, true);
    RowMoves.number(gpu, count, entries.values());
    return entries;
  }

  /** Queues the setting of each key to the centre, on an axis, of the row that its value names. */
  public static void keyByAxis(Gpu gpu, Centres centres, int axis, DeviceEntries order) {
    gpu.launchEach(
        PROGRAM,
        "axis_keys",
        order.count(),
        centres.rows(),
        centres.pitch(),
        centres.high(),
        axis,
        order.values(),
        order.count(),
        order.keys());
  }

  /** Queues the lowest and then the highest corner of some rows' first {@code dim} values. */
  public static Buffer bounds(
      Gpu gpu, Buffers owner, DeviceRows rows, int dim, int first, int count) {
    Buffer bounds = owner.words(2L * dim, -1);
    long pitch = rows.dim();
    Program program = gpu.widened(PROGRAM);
    gpu.launch(
        program,
        "find_extremes",
        Math.min(ceilDiv(count, program.threads()), GROUPS_PER_UNIT * gpu.info().computeUnits()),
        rows.buffer(),
        rows.dim(),
        dim,
        first * pitch,
        (first + count) * pitch,
        bounds);
    gpu.launch(program, "decode_extremes", 1, bounds, dim);
    return bounds;
  }

  /** Queues an order of some queries that keeps neighbours together. */
  static Buffer local(Gpu gpu, Buffers owner, DeviceRows queries, int dim, int first, int count) {
    Buffer order = owner.bytes((long) count * Integer.BYTES);
    if (count < MIN_SORTED && first == 0) {
      RowMoves.number(gpu, count, order);
      return order;
    }
    try (Buffers scratch = new Buffers(gpu)) {
      sortAlongCurve(gpu, queries, dim, first, codes(scratch, KeyType.INT, count, order));
    }
    return order;
  }

  /**
   * Orders queries for packets, which must hold neighbours whatever the distribution. Dense
   * clusters, or one far query, crowd many into a cell of the curve's grid. The next try is then a
   * finer grid, and the last a k-d tree of the queries.
   */
  static PacketOrder forPackets(Gpu gpu, Buffers owner, DeviceRows queries, TreeOrder tree) {
    int count = queries.count();
    Buffer order = owner.bytes((long) count * Integer.BYTES);
    for (KeyType code : List.of(KeyType.INT, KeyType.LONG)) {
      try (Buffers scratch = new Buffers(gpu)) {
        DeviceEntries entries = codes(scratch, code, count, order);
        sortAlongCurve(gpu, queries, queries.dim(), 0, entries);
        if (!isCrowded(gpu, scratch, queries, entries)) {
          return new PacketOrder(order, code == KeyType.LONG);
        }
      }
    }
    try (Buffers scratch = new Buffers(gpu)) {
      gpu.launchEach(
          new RowLayout(queries.dim()).program(),
          "read_ids",
          count,
          tree.rows(gpu, scratch, queries),
          count,
          order);
    }
    return new PacketOrder(order, true);
  }

  private static DeviceEntries codes(Buffers owner, KeyType type, int count, Buffer order) {
    return new DeviceEntries(type, count, true, owner.bytes((long) count * type.bytes()), order);
  }

  /** Queues the filling of entries with the codes and numbers of some queries, and their sort. */
  private static void sortAlongCurve(
      Gpu gpu, DeviceRows queries, int dim, int first, DeviceEntries entries) {
    int count = entries.count();
    try (Buffers scratch = new Buffers(gpu)) {
      gpu.launchEach(
          new RowLayout(dim).program(),
          "code_queries",
          count,
          queries.buffer(),
          queries.dim(),
          dim,
          first,
          count,
          bounds(gpu, scratch, queries, dim, first, count),
          (int) entries.keyWords(),
          entries.keys(),
          entries.values());
    }
    RadixSort.sort(gpu, entries, entries);
  }

  private static boolean isCrowded(
      Gpu gpu, Buffers scratch, DeviceRows queries, DeviceEntries sorted) {
    Buffer crowded = scratch.words(1, 0);
    int runs = sorted.count() / CROWDED_CELL;
    gpu.launchEach(
        new RowLayout(queries.dim()).program(),
        "count_crowded",
        runs,
        sorted.keys(),
        (int) sorted.keyWords(),
        sorted.values(),
        queries.buffer(),
        queries.dim(),
        runs,
        CROWDED_CELL,
        crowded);
    return gpu.readInt(crowded) > runs / 16;
  }
}
