package dev.nearbench.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import dev.nearbench.BackendException;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.SignalGuard;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** NVIDIA's run-time compiler, bound through JNA so that any version serves. It needs no GPU. */
final class Nvrtc {

  private final Api api;

  /** The functions return 0 on success. */
  interface Api extends Library {
    int nvrtcVersion(int[] major, int[] minor);

    int nvrtcGetNumSupportedArchs(int[] count);

    int nvrtcGetSupportedArchs(int[] capabilities);

    int nvrtcCreateProgram(
        PointerByReference program,
        String source,
        String name,
        int headerCount,
        @Nullable Pointer headers,
        @Nullable Pointer headerNames);

    int nvrtcCompileProgram(Pointer program, int optionCount, String[] options);

    int nvrtcGetProgramLogSize(Pointer program, long[] size);

    int nvrtcGetProgramLog(Pointer program, byte[] log);

    int nvrtcGetCUBINSize(Pointer program, long[] size);

    int nvrtcGetCUBIN(Pointer program, byte[] cubin);

    int nvrtcDestroyProgram(PointerByReference program);

    String nvrtcGetErrorString(int code);
  }

  private Nvrtc(Api api) {
    this.api = api;
  }

  /** Loads a library by its absolute path, or by a file name that the system's loader looks up. */
  static Optional<Nvrtc> load(String library) {
    try {
      Nvrtc nvrtc = new Nvrtc(Native.load(library, Api.class));
      // Releases before 11.2 lack this function, and others that are needed.
      return nvrtc.capabilities().isEmpty() ? Optional.empty() : Optional.of(nvrtc);
    } catch (UnsatisfiedLinkError e) {
      return Optional.empty();
    }
  }

  /** Returns whether it compiles for a card, into binaries that a driver can load. */
  boolean suits(int capability, int driverMajor) {
    return capabilities().contains(capability) && Double.parseDouble(version()) < driverMajor + 1;
  }

  String version() {
    int[] major = new int[1];
    int[] minor = new int[1];
    check(api.nvrtcVersion(major, minor));
    return major[0] + "." + minor[0];
  }

  /** Returns the compute capabilities that this version compiles for, ascending. */
  List<Integer> capabilities() {
    int[] count = new int[1];
    check(api.nvrtcGetNumSupportedArchs(count));
    int[] capabilities = new int[count[0]];
    check(api.nvrtcGetSupportedArchs(capabilities));
    return Arrays.stream(capabilities).boxed().toList();
  }

  KernelCompiler compiler(int capability) {
    // The suffix unlocks wgmma. Only an fma that is written out may be fused.
    String[] options = {
      "-arch=sm_" + capability + (capability == 90 ? "a" : ""), "--fmad=false", "-std=c++17"
    };
    return new KernelCompiler() {
      @Override
      public String identity() {
        return "NVRTC " + version() + " " + String.join(" ", options);
      }

      @Override
      public String prelude() {
        return "prelude/cuda.h";
      }

      @Override
      public byte[] compile(Program program) {
        return SignalGuard.around(() -> cubin(program.file(), program.source(prelude()), options));
      }
    };
  }

  private byte[] cubin(String name, String source, String[] options) {
    PointerByReference handle = new PointerByReference();
    check(api.nvrtcCreateProgram(handle, source, name, 0, null, null));
    try {
      Pointer program = handle.getValue();
      long[] size = new long[1];
      if (api.nvrtcCompileProgram(program, options.length, options) != 0) {
        check(api.nvrtcGetProgramLogSize(program, size));
        byte[] log = new byte[Math.toIntExact(size[0])];
        check(api.nvrtcGetProgramLog(program, log));
        throw new BackendException(
            "NVRTC " + version() + " could not compile " + name + ":\n" + Native.toString(log));
      }
      check(api.nvrtcGetCUBINSize(program, size));
      byte[] cubin = new byte[Math.toIntExact(size[0])];
      check(api.nvrtcGetCUBIN(program, cubin));
      return cubin;
    } finally {
      api.nvrtcDestroyProgram(handle);
    }
  }

  private void check(int code) {
    if (code != 0) {
      throw new BackendException("NVRTC failed: " + api.nvrtcGetErrorString(code));
    }
  }
}
