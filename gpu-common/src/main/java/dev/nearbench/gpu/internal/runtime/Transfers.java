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
 * thread with its own staging area: while one lane's slice is on the bus, the others fill theirs.
 */
final class Transfers {
  private static final int LEAST_SLICE_BYTES = 512 << 10;
  private static final int STAGING_BYTES = 2 << 20;
  private static final int LANES = Math.min(12, Runtime.getRuntime().availableProcessors());

  private final Device device;
  private final List<Device.Pinned> staging = new ArrayList<>();

  @FunctionalInterface
  private interface Slice {
    void move(Device.Pinned staged, int first, int count);
  }

  Transfers(Device device) {
    this.device = device;
  }

  /** Fills the start of device memory with elements of {@code width} bytes, and waits. */
  void upload(DeviceStream stream, HeapCopies.Copy fill, int count, int width, Device.Memory to) {
    inLanes(
        count,
        sliceLength(count, width),
        0,
        (staged, first, length) -> {
          fill.copy(staged.bytes(), first, length);
          stream.write(staged, to, (long) first * width, length * width);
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
    inLanes(count, sliceLength(count, width), 0, reading(stream, from, offset, width, drain));
  }

  /** Reads the start of device memory into a result from an offset on, in its slices. */
  void download(DeviceStream stream, Device.Memory from, int count, LongPages to, int offset) {
    inLanes(
        count,
        LongPages.SLICE,
        offset % LongPages.SLICE,
        reading(stream, from, 0, Long.BYTES, to.into(offset)));
  }

  private static Slice reading(
      DeviceStream stream, Device.Memory from, long offset, int width, HeapCopies.Copy drain) {
    return (staged, first, length) -> {
      stream.read(from, offset + (long) first * width, staged, length * width);
      drain.copy(staged.bytes(), first, length);
    };
  }

  private static int sliceLength(int count, int width) {
    return Sizes.clamp(
        Sizes.ceilDiv(count, LANES), LEAST_SLICE_BYTES / width, STAGING_BYTES / width);
  }

  /** Moves elements in slices of one length, of which the first lacks {@code skipped}. */
  private void inLanes(int count, int length, int skipped, Slice slice) {
    int lanes = count == 0 ? 0 : Math.min(LANES, Sizes.ceilDiv((long) count + skipped, length));
    while (staging.size() < lanes) {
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
                      staging.get(lane), first, (int) Math.min(start + length, count) - first);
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
