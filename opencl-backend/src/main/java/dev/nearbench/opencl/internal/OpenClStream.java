package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;

/** An in-order command queue. */
record OpenClStream(cl_command_queue queue) implements DeviceStream {
  @Override
  public void write(Device.Pinned from, Device.Memory to, long offset, int bytes) {
    OpenCl.check(
        CL.clEnqueueWriteBuffer(
            queue, handle(to), true, offset, bytes, Pointer.to(from.bytes()), 0, null, null),
        "copying to the device");
  }

  @Override
  public void read(Device.Memory from, long offset, Device.Pinned to, int bytes) {
    OpenCl.check(
        CL.clEnqueueReadBuffer(
            queue, handle(from), true, offset, bytes, Pointer.to(to.bytes()), 0, null, null),
        "copying from the device");
  }

  @Override
  public void fill(Device.Memory memory, long words, int value) {
    OpenCl.check(
        CL.clEnqueueFillBuffer(
            queue,
            handle(memory),
            Pointer.to(new int[] {value}),
            Integer.BYTES,
            0,
            words * Integer.BYTES,
            0,
            null,
            null),
        "filling a buffer");
  }

  @Override
  public void finish() {
    OpenCl.check(CL.clFinish(queue), "running kernels");
  }

  private static cl_mem handle(Device.Memory memory) {
    return ((OpenClDevice.Allocation) memory).handle();
  }
}
