package dev.nearbench.opencl.internal;

import dev.nearbench.DeviceInfo;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.LaunchLimits;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.SignalGuard;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;

/** An OpenCL device in a context of its own. */
final class OpenClDevice implements Device {
  private final FoundDevice device;
  private final DeviceInfo info;
  private final Limits limits;
  private final cl_context context;
  private final OpenClCompiler compiler;
  private final Optional<LoopLimitGuard> loopGuard;

  /** The queue for mapping and first touching memory, apart from any stream's work. */
  private final cl_command_queue housekeeping;

  private final Deque<Runnable> releases = new ConcurrentLinkedDeque<>();

  OpenClDevice(FoundDevice device) {
    this.device = device;
    info = device.info();
    limits = device.limits();
    cl_context_properties properties = new cl_context_properties();
    properties.addProperty(CL.CL_CONTEXT_PLATFORM, device.platform());
    context =
        OpenCl.create(
            "opening the device",
            code ->
                CL.clCreateContext(
                    properties, 1, new cl_device_id[] {device.id()}, null, null, code));
    compiler = new OpenClCompiler(device, context);
    housekeeping = queue();
    loopGuard =
        LoopLimitGuard.isNeededOn(device)
            ? Optional.of(new LoopLimitGuard(allocate(LoopLimitGuard.BYTES)))
            : Optional.empty();
    loopGuard.ifPresent(guard -> releases.push(guard::release));
  }

  /** Device memory. It equals no other, though a driver reuses the handles of freed memory. */
  static final class Allocation implements Memory {
    private final cl_mem handle;

    private Allocation(cl_mem handle) {
      this.handle = handle;
    }

    cl_mem handle() {
      return handle;
    }

    @Override
    public void free() {
      CL.clReleaseMemObject(handle);
    }
  }

  @Override
  public DeviceInfo info() {
    return info;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public LaunchLimits launchLimits() {
    return device.launchLimits();
  }

  @Override
  public Optional<String> pciAddress() {
    return device.pciAddress();
  }

  @Override
  public KernelCompiler compiler() {
    return compiler;
  }

  @Override
  public Kernels load(Program program, byte[] binary) {
    OpenClKernels kernels =
        SignalGuard.around(
            () -> new OpenClKernels(device, program, compiler.load(program, binary)));
    releases.push(kernels::release);
    return loopGuard.map(guard -> guard.around(kernels)).orElse(kernels);
  }

  @Override
  public Allocation allocate(long bytes) {
    String action = "allocating " + bytes + " bytes";
    Allocation memory =
        new Allocation(
            OpenCl.create(
                action,
                code -> CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, bytes, null, code)));
    // Drivers allocate on first use. Writing now makes a lack of memory show where the pool can
    // react.
    int code =
        CL.clEnqueueWriteBuffer(
            housekeeping, memory.handle(), true, 0, 1, Pointer.to(new byte[1]), 0, null, null);
    if (code == CL.CL_SUCCESS) {
      // A blocking write need only have been queued. It must land before any stream uses the
      // memory.
      code = CL.clFinish(housekeeping);
    }
    if (code != CL.CL_SUCCESS) {
      memory.free();
    }
    // Here, a lack of resources can only be a lack of memory.
    OpenCl.check(
        code == CL.CL_OUT_OF_RESOURCES ? CL.CL_MEM_OBJECT_ALLOCATION_FAILURE : code, action);
    return memory;
  }

  @Override
  public Pinned pin(int bytes) {
    cl_mem backing =
        OpenCl.create(
            "pinning host memory",
            code -> CL.clCreateBuffer(context, CL.CL_MEM_ALLOC_HOST_PTR, bytes, null, code));
    releases.push(() -> CL.clReleaseMemObject(backing));
    ByteBuffer mapped =
        OpenCl.create(
            "mapping pinned memory",
            code ->
                CL.clEnqueueMapBuffer(
                    housekeeping,
                    backing,
                    true,
                    CL.CL_MAP_READ | CL.CL_MAP_WRITE,
                    0,
                    bytes,
                    0,
                    null,
                    null,
                    code));
    releases.push(() -> CL.clEnqueueUnmapMemObject(housekeeping, backing, mapped, 0, null, null));
    Staging staging = new Staging(mapped.order(ByteOrder.nativeOrder()));
    // A call that failed may have left a copy under way.
    releases.push(staging::awaitStatus);
    return staging;
  }

  @Override
  public DeviceStream openStream(Function<Program, Kernels> kernels) {
    return new OpenClStream(queue());
  }

  @Override
  public void close() {
    releases.forEach(Runnable::run);
    CL.clReleaseContext(context);
  }

  @SuppressWarnings("deprecation") // Its successor needs OpenCL 2.0.
  private cl_command_queue queue() {
    cl_command_queue queue =
        OpenCl.create(
            "creating a queue", code -> CL.clCreateCommandQueue(context, device.id(), 0, code));
    releases.push(
        () -> {
          CL.clFinish(queue);
          CL.clReleaseCommandQueue(queue);
        });
    return queue;
  }
}
