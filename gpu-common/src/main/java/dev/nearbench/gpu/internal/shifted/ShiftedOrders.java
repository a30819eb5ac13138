package dev.nearbench.gpu.internal.shifted;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.gpu.internal.spatial.DeviceIndex;
import dev.nearbench.gpu.internal.spatial.Orders;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.internal.shifted.Shifts;
import java.util.List;

/** Sorts the points by each round's Morton codes, for {@code shifted/walk.h}. */
public final class ShiftedOrders {
  private ShiftedOrders() {}

  public static DeviceIndex build(Gpu gpu, Buffers owner, DeviceRows data, Shifts shifts) {
    int count = data.count();
    int dim = data.dim();
    long total = shifts.rows(count);
    RowLayout layout = new RowLayout(dim);
    Buffer rows = layout.allocate(owner, total);
    Buffer codes = owner.bytes(total * Long.BYTES);
    Buffer places = owner.bytes(total * Integer.BYTES);
    Buffer bounds = Orders.bounds(gpu, owner, data, dim, 0, count);
    float scale = shifts.scale(gpu.readFloats(bounds, 0, 2 * dim));
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceEntries order = DeviceEntries.allocate(scratch, KeyType.LONG, count, true);
      for (int round = 0; round < shifts.rounds(); round++) {
        gpu.launchEach(
            Orders.PROGRAM,
            "code_points",
            count,
            data.buffer(),
            count,
            bounds,
            dim,
            shifts.bits(),
            scale,
            shifts.top(),
            round * shifts.step(),
            order.keys(),
            order.values());
        RadixSort.sort(gpu, order, order);
        layout.pack(gpu, data, order.values(), rows, round * count);
        RowMoves.copy(gpu, order.keys(), 2L * count, codes, 2L * round * count);
        gpu.launchEach(
            Orders.PROGRAM,
            "note_places",
            count,
            order.values(),
            count,
            round,
            shifts.rounds(),
            places);
      }
    }
    return new DeviceIndex(
        new WalkPrograms(WalkPrograms.Kind.SHIFTED, layout),
        count,
        List.of(
            rows,
            codes,
            places,
            bounds,
            count,
            shifts.rounds(),
            shifts.step(),
            shifts.bits(),
            scale,
            shifts.top()));
  }
}
