package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.internal.HeapCopies;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Copies between Java arrays and the device, in slices that pass through a ring of pinned areas.
 * The bus is many times as fast as one thread's copy from the heap, so the {@link CopyThreadPool}
 * fills or drains some areas while another is on the bus. Only the caller talks to the driver,
 * whose lock would put the others to sleep.
 */
final class Transfers {
  private static final int AREA_BYTES = 2 << 20;
  private static final int MIN_LONG_BYTES = 16 << 20;
  private static final int MIN_SHARED_BYTES = 96 << 10;
  private static final int MIN_PIECE_BYTES = 8 << 10;
  private static final int MAX_PIECE_BYTES = 128 << 10;

  /** The areas being filled at once. As many again may be waiting for the bus. */
  private static final int FILLING = 4;

  /** Long enough to bridge a typical call's kernels. */
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Device device;
  private final long lingerNanos;
  private final Deque<Device.Pinned> ring = new ArrayDeque<>();

  /**
   * Elements of {@code width} bytes: how to copy them from the host, and their place on the device.
   */
  record Column(HeapCopies.Copy fill, int width, Device.Memory memory) {
    /** Takes an array of int, long, float or double, from an offset on. */
    static Column of(Object array, int offset, Buffer to) {
      return new Column(HeapCopies.from(array, offset), HeapCopies.width(array), to.memory());
    }

    /** Takes the coordinates of rows on the host. */
    static Column ofRows(RowSource rows, Buffer to) {
      return new Column(
          (staged, first, count) -> rows.readValues(first, count, staged),
          Float.BYTES,
          to.memory());
    }
  }

  /**
   * How a transfer is cut, in elements. A slice fills one pinned area, and a piece is one thread's
   * copy. The first slice is {@code skipped} elements short.
   */
  private record Plan(int count, int width, int slice, int skipped, int piece) {
    static Plan of(int count, int width) {
      return new Plan(count, width, AREA_BYTES / width, 0, pieceLength(count, width));
    }

    /** The bus idles while an upload's first slice is filled, so a short one gets half slices. */
    static Plan ofUpload(int count, int width) {
      int bytes = (long) count * width < MIN_LONG_BYTES ? AREA_BYTES / 2 : AREA_BYTES;
      return new Plan(count, width, bytes / width, 0, pieceLength(count, width));
    }

    static Plan ofPages(int count, int offset, int piece) {
      return new Plan(count, Long.BYTES, LongPages.PAGE, offset % LongPages.PAGE, piece);
    }

    boolean worthSharing() {
      return (long) count * width >= MIN_SHARED_BYTES;
    }

    int slices() {
      return count == 0 ? 0 : Sizes.ceilDiv((long) count + skipped, slice);
    }

    int start(int index) {
      return Sizes.clamp((long) index * slice - skipped, 0, count);
    }

    int length(int index) {
      return start(index + 1) - start(index);
    }
  }

  Transfers(Device device, boolean spinning) {
    this.device = device;
    lingerNanos = spinning ? LINGER_NANOS : 0;
  }

  /** Queues copies of the first elements of some columns. */
  void upload(DeviceStream stream, int count, List<Column> columns) {
    int slices =
        columns.stream().mapToInt(each -> Plan.ofUpload(count, each.width()).slices()).sum();
    reserve(Math.min(slices + 1, 2 * FILLING));
    try (CopyPipeline filling = new CopyPipeline(FILLING)) {
      for (Column column : columns) {
        Plan plan = Plan.ofUpload(count, column.width());

        for (int i = 0; i < plan.slices(); i++) {
          filling.makeRoom();
          Device.Pinned area = nextArea();
          long at = (long) plan.start(i) * plan.width;
          int bytes = plan.length(i) * plan.width;
          filling.add(
              copying(column.fill(), area, plan, i),
              plan.worthSharing(),
              () -> stream.write(area, column.memory(), at, bytes));
        }
      }
      filling.complete();
    }
  }

  /** Reads elements from a byte offset in device memory, once the stream's earlier work is done. */
  void download(
      DeviceStream stream,
      Device.Memory from,
      long offset,
      int count,
      int width,
      HeapCopies.Copy drain) {
    read(stream, from, offset, Plan.of(count, width), drain);
  }

  /** Reads the start of device memory into a result from an offset on, in its slices. */
  void download(DeviceStream stream, Device.Memory from, int count, LongPages to, int offset) {
    if (to.size() > LongPages.PAGE) {
      // A thread makes each page and fills it, while later ones are on the bus.
      read(stream, from, 0, Plan.ofPages(count, offset, LongPages.PAGE), to.into(offset));
    } else {
      download(stream, () -> from, count, to, offset);
    }
  }

  /** Downloads the memory that {@code work} fills, while the thread pool allocates the pages. */
  void download(
      DeviceStream stream, Supplier<Device.Memory> work, int count, LongPages to, int offset) {
    Plan plan = Plan.ofPages(count, offset, pieceLength(count, Long.BYTES));
    int first = offset / LongPages.PAGE;
    int pages = count == 0 ? 0 : (offset + count - 1) / LongPages.PAGE - first + 1;
    try (CopyPipeline making = new CopyPipeline(1)) {
      making.add(
          new CopyThreadPool.Job(pages, lingerNanos, page -> to.make(first + page)),
          plan.worthSharing(),
          () -> {});
      Device.Memory from = work.get();
      making.complete();
      read(stream, from, 0, plan, to.into(offset));
    }
  }

  private void read(
      DeviceStream stream, Device.Memory from, long offset, Plan plan, HeapCopies.Copy drain) {
    int areas = Math.min(plan.slices(), CopyThreadPool.SIZE);
    reserve(areas);
    try (CopyPipeline draining = new CopyPipeline(areas)) {
      for (int i = 0; i < plan.slices(); i++) {
        draining.makeRoom();
        Device.Pinned area = nextArea();
        stream.read(
            from, offset + (long) plan.start(i) * plan.width, area, plan.length(i) * plan.width);
        draining.add(copying(drain, area, plan, i), plan.worthSharing(), () -> {});
      }
      draining.complete();
    }
  }

  /** Returns a slice's copy between the heap and its area. */
  private CopyThreadPool.Job copying(
      HeapCopies.Copy copy, Device.Pinned area, Plan plan, int slice) {
    int first = plan.start(slice);
    int length = plan.length(slice);
    return new CopyThreadPool.Job(
        Sizes.ceilDiv(length, plan.piece),
        lingerNanos,
        piece -> {
          int at = piece * plan.piece;
          int count = Math.min(plan.piece, length - at);
          ByteBuffer part = area.bytes().slice(at * plan.width, count * plan.width);
          copy.copy(part.order(ByteOrder.nativeOrder()), first + at, count);
        });
  }

  /** A short transfer gets short pieces, so that every thread has several. */
  private static int pieceLength(int count, int width) {
    return Sizes.clamp(
        count / (8 * CopyThreadPool.SIZE), MIN_PIECE_BYTES / width, MAX_PIECE_BYTES / width);
  }

  private void reserve(int areas) {
    while (ring.size() < areas) {
      ring.addFirst(device.pin(AREA_BYTES));
    }
  }

  /** Returns the least recently used area, once its last upload has finished. */
  private Device.Pinned nextArea() {
    Device.Pinned area = ring.remove();
    ring.add(area);
    area.await();
    return area;
  }
}
