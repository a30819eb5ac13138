package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.internal.HeapCopies;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/**
 * Copies between Java arrays and the device through pinned memory. The bus is several times faster
 * than one thread's copy from the heap, so a large transfer is dealt out in slices to lanes, each a
 * task with its own staging areas: while one lane's slice is on the bus, the others fill theirs.
 */
final class Transfers {
  private static final int LEAST_SLICE_BYTES = 512 << 10;
  private static final int STAGING_BYTES = 2 << 20;
  private static final int LANES = Math.min(16, Runtime.getRuntime().availableProcessors());

  private final Device device;
  private final List<Device.Pinned> staging = new ArrayList<>();

  @FunctionalInterface
  private interface Slice {
    void move(List<Device.Pinned> areas, int first, int count);
  }

  /** An array of int, long or float, and its place on the device. */
  record Column(Object array, Device.Memory memory) {
    int width() {
      return HeapCopies.width(array);
    }
  }

  Transfers(Device device) {
    this.device = device;
  }

  /** Queues copies of the same rows of some arrays. */
  void upload(DeviceStream stream, int offset, int count, List<Column> columns) {
    inLanes(
        count,
        sliceLength(count, columns.stream().mapToInt(Column::width).sum()),
        0,
        columns.size(),
        (areas, first, length) -> {
          for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            areas.get(i).await();
            HeapCopies.from(column.array(), offset).copy(areas.get(i).bytes(), first, length);
            stream.write(
                areas.get(i),
                column.memory(),
                (long) first * column.width(),
                length * column.width());
          }
        });
  }

  /** Reads elements from a byte offset in device memory, once the stream's earlier work is done. */
  void download(
      DeviceStream stream,
      Device.Memory from,
      long offset,
      int count,
      int width,
      HeapCopies.Copy drain) {
    inLanes(count, sliceLength(count, width), 0, 1, reading(stream, from, offset, width, drain));
  }

  /** Reads the start of device memory into a result from an offset on, in its slices. */
  void download(DeviceStream stream, Device.Memory from, int count, LongPages to, int offset) {
    inLanes(
        count,
        LongPages.SLICE,
        offset % LongPages.SLICE,
        1,
        reading(stream, from, 0, Long.BYTES, to.into(offset)));
  }

  private static Slice reading(
      DeviceStream stream, Device.Memory from, long offset, int width, HeapCopies.Copy drain) {
    return (areas, first, length) -> {
      Device.Pinned area = areas.get(0);
      area.await();
      stream.read(from, offset + (long) first * width, area, length * width);
      drain.copy(area.bytes(), first, length);
    };
  }

  private static int sliceLength(int count, int width) {
    return Sizes.clamp(
        Sizes.ceilDiv(count, LANES), LEAST_SLICE_BYTES / width, STAGING_BYTES / width);
  }

  /** Moves elements in slices of one length, of which the first lacks {@code skipped}. */
  private void inLanes(int count, int length, int skipped, int areas, Slice slice) {
    int lanes = count == 0 ? 0 : Math.min(LANES, Sizes.ceilDiv((long) count + skipped, length));
    while (staging.size() < areas * lanes) {
      staging.add(device.pin(STAGING_BYTES));
    }
    AtomicLong next = new AtomicLong(-skipped);
    AtomicReference<RuntimeException> failure = new AtomicReference<>();
    IntStream.range(0, lanes)
        .parallel()
        .forEach(
            lane -> {
              try {
                for (long start = next.getAndAdd(length);
                    start < count;
                    start = next.getAndAdd(length)) {
                  int first = (int) Math.max(0, start);
                  slice.move(
                      staging.subList(lane * areas, (lane + 1) * areas),
                      first,
                      (int) Math.min(start + length, count) - first);
                }
              } catch (RuntimeException e) {
                // Thrown only once every lane has let go of the buffers.
                failure.set(e);
              }
            });
    if (failure.get() != null) {
      throw failure.get();
    }
  }
}
