package dev.nearbench.opencl.internal;

import dev.nearbench.BackendException;
import dev.nearbench.DeviceInfo;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.SignalGuard;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_program;

/** Builds programs with the device's own driver. */
final class OpenClCompiler implements KernelCompiler {
  private static final int NVIDIA_REGISTERS = 65_536;

  private final FoundDevice device;
  private final cl_context context;
  private final boolean nvidia;

  OpenClCompiler(FoundDevice device, cl_context context) {
    this.device = device;
    this.context = context;
    nvidia = device.isNvidia();
  }

  @Override
  public String identity() {
    DeviceInfo info = device.info();
    // An update of macOS changes only the platform's version.
    return String.join(
        " ",
        info.name(),
        info.driver(),
        device.text(CL.CL_DEVICE_VERSION),
        FoundDevice.platformText(device.platform(), CL.CL_PLATFORM_VERSION),
        LoopLimitGuard.isNeededOn(device) ? LoopLimitGuard.CHECK_FUNCTION : "");
  }

  @Override
  public String prelude() {
    return "prelude/opencl.h";
  }

  /** A driver need not give out binaries. The result is then empty, and loading compiles again. */
  @Override
  public byte[] compile(Program program) {
    return SignalGuard.around(() -> binaryOf(buildSource(program)));
  }

  private static byte[] binaryOf(cl_program built) {
    try {
      long[] size = new long[1];
      OpenCl.check(
          CL.clGetProgramInfo(
              built, CL.CL_PROGRAM_BINARY_SIZES, Sizeof.size_t, Pointer.to(size), null),
          "sizing a binary");
      byte[] binary = new byte[Math.toIntExact(size[0])];
      if (binary.length == 0) {
        return binary;
      }
      OpenCl.check(
          CL.clGetProgramInfo(
              built, CL.CL_PROGRAM_BINARIES, Sizeof.POINTER, Pointer.to(Pointer.to(binary)), null),
          "reading a binary");
      return binary;
    } finally {
      CL.clReleaseProgram(built);
    }
  }

  /** Returns the program of a binary, which the caller releases. */
  cl_program load(Program program, byte[] binary) {
    return binary.length == 0 ? buildSource(program) : buildBinary(program, binary);
  }

  private cl_program buildSource(Program program) {
    String text = program.source(prelude());
    String[] source = {LoopLimitGuard.isNeededOn(device) ? LoopLimitGuard.instrument(text) : text};
    return build(program, code -> CL.clCreateProgramWithSource(context, 1, source, null, code));
  }

  private cl_program buildBinary(Program program, byte[] binary) {
    return build(
        program,
        code ->
            CL.clCreateProgramWithBinary(
                context,
                1,
                new cl_device_id[] {device.id()},
                new long[] {binary.length},
                new byte[][] {binary},
                null,
                code));
  }

  private cl_program build(Program program, Function<int[], cl_program> creation) {
    cl_program handle = OpenCl.create("creating " + program.file(), creation);
    int code = CL.clBuildProgram(handle, 0, null, options(program), null, null);
    if (code != CL.CL_SUCCESS) {
      String log =
          OpenCl.text(
              (size, value, out) ->
                  CL.clGetProgramBuildInfo(
                      handle, device.id(), CL.CL_PROGRAM_BUILD_LOG, size, value, out));
      CL.clReleaseProgram(handle);
      throw new BackendException(
          "OpenCL could not build %s (%s):\n%s"
              .formatted(program.file(), CL.stringFor_errorCode(code), log));
    }
    return handle;
  }

  private String options(Program program) {
    int registers =
        Math.min(255, NVIDIA_REGISTERS / (program.threads() * program.residentGroups()));
    return "-cl-std=CL1.2 -w"
        + (device.info().gpu() ? "" : " -DCPU_DEVICE")
        + (nvidia ? " -DNVIDIA -cl-nv-maxrregcount=" + registers : "");
  }
}
