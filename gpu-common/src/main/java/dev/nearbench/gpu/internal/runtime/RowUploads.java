package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.rows.RowSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Copies rows from the host's memory or files to a device, with no array in between. */
public final class RowUploads {
  private final Gpu gpu;
  private final Device device;

  /**
   * A background copy has a stream, pinned areas and kernels that no turn on the device touches.
   */
  private final Transfers background;

  private final Map<Program, Device.Kernels> kernels = new HashMap<>();
  private @Nullable DeviceStream stream;

  RowUploads(Gpu gpu, Device device) {
    this.gpu = gpu;
    this.device = device;
    background = new Transfers(device, false);
  }

  /** Queues the copy, during a turn on the device. */
  public void queue(RowSource rows, Buffer to) {
    upload(gpu.transfers(), gpu.stream(), rows, to);
  }

  /**
   * Starts the copy to a new buffer on a thread of its own, so that kernels run meanwhile. Reading
   * or releasing the result waits for it.
   */
  public PendingResult<Buffer> start(RowSource rows) {
    // After a turn, no queued kernel can still be reading a block that the pool hands out again.
    Buffer buffer = gpu.exclusively(() -> gpu.allocate(rows.size() * rows.dim() * Float.BYTES));
    CompletableFuture<Void> copy =
        CompletableFuture.runAsync(
            () -> copyInBackground(rows, buffer),
            task -> new Thread(task, "nearbench-upload").start());
    return new PendingResult<>(
        () -> {
          try {
            copy.join();
          } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
          }
          return buffer;
        },
        () -> {
          copy.exceptionally(failure -> null).join();
          buffer.close();
        });
  }

  private synchronized void copyInBackground(RowSource rows, Buffer to) {
    if (stream == null) {
      stream = device.openStream(program -> kernels.computeIfAbsent(program, this::load));
    }
    try {
      upload(background, stream, rows, to);
    } finally {
      stream.finish();
    }
  }

  private Device.Kernels load(Program program) {
    return KernelCache.standard()
        .load(program, device.compiler(), binary -> device.load(program, binary));
  }

  private static void upload(Transfers transfers, DeviceStream on, RowSource rows, Buffer to) {
    transfers.upload(
        on,
        Checks.arrayLength(rows.size(), rows.dim()),
        List.of(Transfers.Column.ofRows(rows, to)));
  }
}
