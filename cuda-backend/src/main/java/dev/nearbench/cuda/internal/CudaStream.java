package dev.nearbench.cuda.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.internal.Sizes;
import java.util.List;
import java.util.function.Function;
import jcuda.CudaException;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/** A CUDA stream. */
record CudaStream(CudaDevice device, CUstream handle, Function<Program, Device.Kernels> kernels)
    implements DeviceStream {
  static final Program COPIER = RowMoves.PROGRAM.withThreads(256);

  /**
   * Up to this size a kernel does the upload, because a hand-over from the copy engine to kernels
   * is slow. That covers every slice of a short upload.
   */
  private static final int MAX_KERNEL_COPY_BYTES = 1 << 20;

  @Override
  public void write(Device.Pinned from, Device.Memory to, long offset, int bytes) {
    CudaDevice.Staging staging = (CudaDevice.Staging) from;
    if (bytes <= MAX_KERNEL_COPY_BYTES) {
      long words = bytes / Integer.BYTES;
      kernels
          .apply(COPIER)
          .launch(
              this,
              "copy_words",
              Sizes.ceilDiv(words, COPIER.threads()),
              List.of(staging.mapped(), words, to, offset / Integer.BYTES));
    } else {
      device.call(
          "copying to the device",
          () -> JCudaDriver.cuMemcpyHtoDAsync(at(to, offset), staging.pointer(), bytes, handle));
    }
    device.call("marking a copy", () -> JCudaDriver.cuEventRecord(staging.copied(), handle));
  }

  @Override
  public void read(Device.Memory from, long offset, Device.Pinned to, int bytes) {
    CudaDevice.Staging staging = (CudaDevice.Staging) to;
    device.call(
        "copying from the device",
        () -> JCudaDriver.cuMemcpyDtoHAsync(staging.pointer(), at(from, offset), bytes, handle));
    finish();
  }

  @Override
  public void fill(Device.Memory memory, long words, int value) {
    device.call(
        "filling a buffer",
        () -> JCudaDriver.cuMemsetD32Async(at(memory, 0), value, words, handle));
  }

  @Override
  public boolean busy() {
    try {
      return device.inContext(() -> JCudaDriver.cuStreamQuery(handle))
          == CUresult.CUDA_ERROR_NOT_READY;
    } catch (CudaException notReady) {
      // The application has turned JCuda's exceptions on. A real failure shows at the next wait.
      return true;
    }
  }

  @Override
  public void finish() {
    device.call("running kernels", () -> JCudaDriver.cuStreamSynchronize(handle));
  }

  private static CUdeviceptr at(Device.Memory memory, long offset) {
    return ((CudaDevice.Allocation) memory).pointer().withByteOffset(offset);
  }
}
