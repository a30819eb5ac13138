package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/** The kernels of a built OpenCL program. */
final class OpenClKernels implements Device.Kernels {
  private final cl_program built;
  private final Map<String, Kernel> kernels = new HashMap<>();
  private final boolean fit;

  /** Takes over the built program. */
  OpenClKernels(FoundDevice device, Program program, cl_program built) {
    this.built = built;
    try {
      String names =
          OpenCl.text(
              (size, value, out) ->
                  CL.clGetProgramInfo(built, CL.CL_PROGRAM_KERNEL_NAMES, size, value, out));
      for (String name : names.split(";", -1)) {
        kernels.put(name, new Kernel(built, name, program.threads()));
      }
      // NVIDIA's driver gives 256 as every kernel's limit. There, a build option caps the registers
      // so that a group always fits.
      fit = device.isNvidia() || kernels.values().stream().allMatch(kernel -> kernel.fits(device));
    } catch (RuntimeException e) {
      release();
      throw e;
    }
  }

  @Override
  public boolean fit() {
    return fit;
  }

  /** Synchronised, because the arguments are state of the kernel object until it is queued. */
  @Override
  public synchronized void launch(
      DeviceStream stream, String name, int groups, List<Object> arguments) {
    Objects.requireNonNull(kernels.get(name), name)
        .launch(((OpenClStream) stream).queue(), groups, arguments);
  }

  synchronized void release() {
    kernels.values().forEach(Kernel::release);
    CL.clReleaseProgram(built);
  }

  /**
   * One kernel, with the arguments that it holds. Setting them all from Java arrays would take as
   * long as the launch, so only those that change are set, from native memory.
   */
  private static final class Kernel {
    private final cl_kernel kernel;
    private final int threads;
    private final String action;
    private final ByteBuffer value =
        ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    private final Pointer address = Pointer.to(value);
    private final Map<Integer, Object> held = new HashMap<>();

    Kernel(cl_program program, String name, int threads) {
      kernel = OpenCl.create("finding " + name, code -> CL.clCreateKernel(program, name, code));
      this.threads = threads;
      action = "launching " + name + " in groups of " + threads;
    }

    /** Returns whether the device has the registers and the local memory for one of its groups. */
    boolean fits(FoundDevice device) {
      return property(device, CL.CL_KERNEL_WORK_GROUP_SIZE) >= threads
          && property(device, CL.CL_KERNEL_LOCAL_MEM_SIZE) <= device.limits().localBytes();
    }

    private long property(FoundDevice device, int name) {
      return OpenCl.number(
          (size, to, out) -> CL.clGetKernelWorkGroupInfo(kernel, device.id(), name, size, to, out));
    }

    /** Arguments are as {@link Device.Kernels#launch} takes them. */
    void launch(cl_command_queue queue, int groups, List<Object> arguments) {
      for (int i = 0; i < arguments.size(); i++) {
        Object argument = arguments.get(i);
        if (!argument.equals(held.get(i))) {
          OpenCl.check(CL.clSetKernelArg(kernel, i, put(argument), address), action);
          held.put(i, argument);
        }
      }
      long[] global = {(long) groups * threads};
      long[] local = {threads};
      OpenCl.check(
          CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, global, local, 0, null, null), action);
    }

    void release() {
      CL.clReleaseKernel(kernel);
    }

    /** Returns the size of the value that it leaves at the address. */
    private int put(Object argument) {
      if (argument instanceof OpenClDevice.Allocation memory) {
        value.putLong(0, memory.handle().getNativePointer());
        return Sizeof.cl_mem;
      }
      return Device.Kernels.putNumber(value, 0, argument);
    }
  }
}
