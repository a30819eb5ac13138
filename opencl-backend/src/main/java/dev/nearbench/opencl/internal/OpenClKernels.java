package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.cl_program;

/** The kernels of a built OpenCL program. */
final class OpenClKernels implements Device.Kernels {
  private final cl_program built;
  private final Map<String, OpenClKernel> kernels = new HashMap<>();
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
        kernels.put(name, new OpenClKernel(built, name, program.threads()));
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
    kernels.values().forEach(OpenClKernel::release);
    CL.clReleaseProgram(built);
  }
}
