package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** Page-locked memory, with the event that tells when the last copy from it is done. */
final class Staging implements Device.Pinned {
  private static final String ACTION = "copying to the device";

  /**
   * After a write that does not block, JOCL's public method has another thread wait in the driver,
   * only to keep the memory reachable. That halves the rate of uploads on NVIDIA's cards.
   */
  private static final Method WRITE = nativeWrite();

  private final ByteBuffer bytes;
  private final Pointer pointer;
  private @Nullable cl_event copied;

  Staging(ByteBuffer bytes) {
    this.bytes = bytes;
    pointer = Pointer.to(bytes);
  }

  @Override
  public ByteBuffer bytes() {
    return bytes;
  }

  Pointer pointer() {
    return pointer;
  }

  /** Starts a copy of its first bytes. */
  synchronized void write(cl_command_queue queue, cl_mem to, long offset, long count) {
    await();
    cl_event event = new cl_event();
    try {
      OpenCl.check(
          (int) WRITE.invoke(null, queue, to, false, offset, count, pointer, 0, null, event),
          ACTION);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("JOCL failed while " + ACTION, e);
    }
    copied = event;
    OpenCl.check(CL.clFlush(queue), ACTION);
  }

  @Override
  public void await() {
    OpenCl.check(awaitStatus(), ACTION);
  }

  /** Waits for the last copy, and returns its status. */
  synchronized int awaitStatus() {
    cl_event event = copied;
    if (event == null) {
      return CL.CL_SUCCESS;
    }
    copied = null;
    int code = CL.clWaitForEvents(1, new cl_event[] {event});
    CL.clReleaseEvent(event);
    return code;
  }

  private static Method nativeWrite() {
    try {
      Method write =
          CL.class.getDeclaredMethod(
              "clEnqueueWriteBufferNative",
              cl_command_queue.class,
              cl_mem.class,
              boolean.class,
              long.class,
              long.class,
              Pointer.class,
              int.class,
              cl_event[].class,
              cl_event.class);
      write.setAccessible(true);
      return write;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("nearbench needs the version of JOCL that it declares", e);
    }
  }
}
