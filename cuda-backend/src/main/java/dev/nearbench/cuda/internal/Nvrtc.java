package dev.nearbench.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import dev.nearbench.BackendException;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** NVIDIA's run-time compiler, bound through JNA so that any version serves. It needs no GPU. */
final class Nvrtc {
  private static final List<String> NAMES =
      Platform.isWindows() ? List.of("nvrtc64_130_0", "nvrtc64_120_0") : List.of("nvrtc");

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

  /** Looks in {@code NEARBENCH_NVRTC}, the usual homes of CUDA, and the system's library path. */
  static Optional<Nvrtc> find() {
    List<String> folders = new ArrayList<>();
    Optional.ofNullable(System.getenv("NEARBENCH_NVRTC")).ifPresent(folders::add);
    Stream.of(
            System.getenv("CUDA_HOME"),
            System.getenv("CUDA_PATH"),
            System.getenv("CONDA_PREFIX"),
            "/usr/local/cuda")
        .filter(Objects::nonNull)
        .forEach(
            home -> Stream.of("/lib64", "/lib", "/bin").forEach(sub -> folders.add(home + sub)));
    for (String name : NAMES) {
      folders.forEach(folder -> NativeLibrary.addSearchPath(name, folder));
      Optional<Nvrtc> loaded = load(name);
      if (loaded.isPresent()) {
        return loaded;
      }
    }
    return Optional.empty();
  }

  private static Optional<Nvrtc> load(String name) {
    try {
      return Optional.of(new Nvrtc(Native.load(name, Api.class)));
    } catch (UnsatisfiedLinkError e) {
      return Optional.empty();
    }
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
        return cubin(program.file(), program.source(prelude()), options);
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
