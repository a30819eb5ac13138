package dev.nearbench.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.BackendOptions;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.runtime.PreallocatedArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Downloads that overlap queued kernels, on streams that always claim to be busy. */
class OverlappedDownloadTest {
  private final List<DeviceStream> readers = new ArrayList<>();

  @Test
  void itUsesAnotherStreamAndServesOneCaller() {
    int[] expected = new SplittableRandom(1).ints(100_000).toArray();
    try (Gpu gpu = new Gpu(alwaysBusy(), BackendOptions.defaults());
        Buffer buffer = gpu.allocate(4L * expected.length)) {
      gpu.withScratch(unused -> gpu.upload(expected, 0, expected.length, buffer));
      PreallocatedArrays<int[]> arrays =
          new PreallocatedArrays<>(() -> new int[expected.length], true);
      long deadline = System.nanoTime() + 60_000_000_000L;
      while (readers.isEmpty() && System.nanoTime() < deadline) {
        arrays.downloadOverlapped(gpu, buffer);
      }

      int[] first = arrays.read(gpu, buffer);
      assertThat(readers).hasSize(1);
      assertThat(arrays.read(gpu, buffer)).isEqualTo(expected).isNotSameAs(first);
      assertThat(first).isEqualTo(expected);
      assertThat(readers).hasSize(2).doesNotHaveDuplicates();
    }
  }

  private Device alwaysBusy() {
    return Intercepted.device(
        (method, real) ->
            method.equals("openStream") ? busy((DeviceStream) real.call()) : real.call());
  }

  private DeviceStream busy(DeviceStream stream) {
    return Intercepted.of(
        DeviceStream.class,
        stream,
        (method, real) -> {
          if (method.equals("read")) {
            readers.add(stream);
          }
          return method.equals("busy") ? true : real.call();
        });
  }
}
