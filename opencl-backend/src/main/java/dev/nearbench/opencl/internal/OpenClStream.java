package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;

/** An in-order command queue. */
record OpenClStream(cl_command_queue queue) implements DeviceStream {
  @Override
  public void write(Device.Pinned from, Device.Memory to, long offset, int bytes) {
    ((Staging) from).write(queue, handle(to), offset, bytes);
  }

  @Override
  public void read(Device.Memory from, long offset, Device.Pinned to, int bytes) {
    OpenCl.check(
        CL.clEnqueueReadBuffer(
            queue, handle(from), true, offset, bytes, ((Staging) to).pointer(), 0, null, null),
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
  public boolean busy() {
    String action = "marking the queue";
    cl_event marker = new cl_event();
    OpenCl.check(CL.clEnqueueMarkerWithWaitList(queue, 0, null, marker), action);
    try {
      OpenCl.check(CL.clFlush(queue), action);
      int[] status = new int[1];
      OpenCl.check(
          CL.clGetEventInfo(
              marker,
              CL.CL_EVENT_COMMAND_EXECUTION_STATUS,
              Integer.BYTES,
              Pointer.to(status),
              null),
          action);
      return status[0] > CL.CL_COMPLETE;
    } finally {
      CL.clReleaseEvent(marker);
    }
  }

  @Override
  public void finish() {
    OpenCl.check(CL.clFinish(queue), "running kernels");
  }

  private static cl_mem handle(Device.Memory memory) {
    return ((OpenClDevice.Allocation) memory).handle();
  }
}
