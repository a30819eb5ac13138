package dev.nearbench.opencl.internal;

import dev.nearbench.BackendException;
import dev.nearbench.DeviceInfo;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.Program;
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
    nvidia = device.supports("cl_nv_compiler_options");
  }

  @Override
  public String identity() {
    DeviceInfo info = device.info();
    return String.join(" ", info.name(), info.driver(), device.text(CL.CL_DEVICE_VERSION));
  }

  @Override
  public String prelude() {
    return "prelude/opencl.h";
  }

  @Override
  public byte[] compile(Program program) {
    String[] source = {program.source(prelude())};
    cl_program built =
        build(program, code -> CL.clCreateProgramWithSource(context, 1, source, null, code));
    try {
      long[] size = new long[1];
      OpenCl.check(
          CL.clGetProgramInfo(
              built, CL.CL_PROGRAM_BINARY_SIZES, Sizeof.size_t, Pointer.to(size), null),
          "sizing a binary");
      byte[] binary = new byte[Math.toIntExact(size[0])];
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
          "OpenCL could not build "
              + program.file()
              + " ("
              + CL.stringFor_errorCode(code)
              + "):\n"
              + log);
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
