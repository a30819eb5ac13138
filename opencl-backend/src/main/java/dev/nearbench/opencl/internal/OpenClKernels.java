package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_program;

/** The kernels of a built OpenCL program. */
final class OpenClKernels implements Device.Kernels {
  private final Program program;
  private final cl_program built;
  private final Map<String, OpenClKernel> kernels = new HashMap<>();

  OpenClKernels(Program program, cl_program built) {
    this.program = program;
    this.built = built;
  }

  /** Synchronised, because the arguments are state of the kernel object until it is queued. */
  @Override
  public synchronized void launch(
      DeviceStream stream, String name, int groups, List<Object> arguments) {
    kernels
        .computeIfAbsent(name, key -> new OpenClKernel(built, name, program.threads()))
        .launch(((OpenClStream) stream).queue(), groups, arguments);
  }

  synchronized void release() {
    kernels.values().forEach(OpenClKernel::release);
    CL.clReleaseProgram(built);
  }
}
