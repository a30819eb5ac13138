package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/** The kernels of a built OpenCL program. */
final class OpenClKernels implements Device.Kernels {
  private final Program program;
  private final cl_program built;
  private final Map<String, cl_kernel> kernels = new HashMap<>();

  OpenClKernels(Program program, cl_program built) {
    this.program = program;
    this.built = built;
  }

  /** Synchronised, because the arguments are state of the kernel object until it is queued. */
  @Override
  public synchronized void launch(
      DeviceStream stream, String name, int groups, List<Object> arguments) {
    cl_kernel kernel =
        kernels.computeIfAbsent(
            name,
            key -> OpenCl.create("finding " + name, code -> CL.clCreateKernel(built, name, code)));
    String action = "launching " + name + " in groups of " + program.threads();
    for (int i = 0; i < arguments.size(); i++) {
      OpenCl.check(set(kernel, i, arguments.get(i)), action);
    }
    long[] global = {(long) groups * program.threads()};
    long[] local = {program.threads()};
    OpenCl.check(
        CL.clEnqueueNDRangeKernel(
            ((OpenClStream) stream).queue(), kernel, 1, null, global, local, 0, null, null),
        action);
  }

  synchronized void release() {
    kernels.values().forEach(CL::clReleaseKernel);
    CL.clReleaseProgram(built);
  }

  private static int set(cl_kernel kernel, int index, Object argument) {
    if (argument instanceof OpenClDevice.Allocation memory) {
      return CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(memory.handle()));
    }
    if (argument instanceof Float value) {
      return CL.clSetKernelArg(kernel, index, Float.BYTES, Pointer.to(new float[] {value}));
    }
    return argument instanceof Long value
        ? CL.clSetKernelArg(kernel, index, Long.BYTES, Pointer.to(new long[] {value}))
        : CL.clSetKernelArg(
            kernel, index, Integer.BYTES, Pointer.to(new int[] {(Integer) argument}));
  }
}
