package dev.nearbench.gpu.internal.spatial;

import static dev.nearbench.internal.Sizes.roundUp;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.util.List;

/** The rows of {@code spatial/rows.h} for points of a dimension. Few widths are ever compiled. */
public record RowLayout(int dim) {
  private static final List<Integer> COMPILED = List.of(2, 3, 4, 6, 8, 12, 16);

  /** Returns the coordinates that a row holds. */
  public int padded() {
    return COMPILED.stream().filter(width -> width >= dim).findFirst().orElseThrow();
  }

  /** Returns the floats from one row to the next. */
  public int stride() {
    return roundUp(padded() + 1, 4);
  }

  public String define() {
    return "DIM " + padded();
  }

  public Program program() {
    return Program.of("spatial/layout.cl", Program.SMALL_GROUP, define());
  }

  /** Leaves room for a search to read a whole step past the last row. */
  public Buffer allocate(Buffers owner, long rows) {
    return owner.bytes((rows + WalkPrograms.STEP) * stride() * Float.BYTES);
  }

  /**
   * Queues the copy of the caller's points or boxes, in an order, to entries from {@code first} on.
   */
  public void pack(Gpu gpu, DeviceRows data, Buffer order, Buffer rows, int first) {
    gpu.launchEach(
        program(),
        "pack_rows",
        data.count(),
        data.buffer(),
        dim,
        data.dim() / dim,
        order,
        data.count(),
        rows,
        first);
  }

  /** {@code count} points or boxes, of {@code corners} rows each, from {@code first} on. */
  public record Entries(Buffer rows, int corners, int first, int count) {}

  /**
   * Queues the making of {@code slots} nodes, each the box of {@code capacity} entries or empty.
   */
  public void enclose(Gpu gpu, Entries entries, int capacity, Buffer nodes, int first, int slots) {
    gpu.launchEach(
        program(),
        "enclose",
        slots,
        entries.rows(),
        entries.corners(),
        entries.first(),
        entries.count(),
        capacity,
        nodes,
        first,
        slots);
  }
}
