package dev.nearbench.cuda.internal;

import dev.nearbench.Backend;
import dev.nearbench.BackendException;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.gpu.internal.GpuBackend;
import dev.nearbench.gpu.internal.runtime.BindingLibrary;
import dev.nearbench.internal.BackendName;
import dev.nearbench.internal.BackendProvider;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jcuda.JCudaVersion;
import jcuda.LibUtils;
import jcuda.driver.CUdevice;
import jcuda.driver.JCudaDriver;

/** Finds CUDA devices, and says what is missing when one cannot be used. */
public final class CudaProvider implements BackendProvider {
  @Override
  public String family() {
    return "cuda";
  }

  @Override
  public List<BackendStatus> probe() {
    return Probe.FOUND;
  }

  @Override
  public Backend open(int ordinal, BackendOptions options) {
    CUdevice device = Cuda.device(ordinal);
    return new GpuBackend(
        name(ordinal),
        new CudaDevice(device, Nvrtc.find().orElseThrow()),
        options,
        CudaTiles.forCapability(Cuda.capability(device)));
  }

  private static String name(int ordinal) {
    return new BackendName("cuda", ordinal).toString();
  }

  /** Says how to get an NVRTC that suits a card and a driver of the given CUDA major version. */
  static String nvrtcFix(int capability, int driverMajor) {
    int major = capability < 75 ? 12 : driverMajor;
    return "run `conda create -p ~/nvrtc -c conda-forge cuda-nvrtc cuda-version="
        + major
        + "` and `export NEARBENCH_NVRTC=~/nvrtc/lib`; or install the CUDA "
        + major
        + " toolkit and set NEARBENCH_NVRTC to the folder that holds its NVRTC library";
  }

  /** Probes once: after a failed load, JCuda throws errors that no longer give the reason. */
  private static final class Probe {
    static final List<BackendStatus> FOUND = run();

    private static List<BackendStatus> run() {
      try {
        BindingLibrary.unpack(
            LibUtils.class,
            LibUtils.createLibraryFileName(
                LibUtils.createPlatformLibraryName("JCudaDriver-" + JCudaVersion.get())));
        Cuda.check(JCudaDriver.cuInit(0), "starting");
        int[] count = new int[1];
        Cuda.check(JCudaDriver.cuDeviceGetCount(count), "counting devices");
        Optional<Nvrtc> nvrtc = Nvrtc.find();
        return IntStream.range(0, Math.max(1, count[0])).mapToObj(i -> status(i, nvrtc)).toList();
      } catch (BackendException e) {
        return List.of(
            BackendStatus.unusable(
                "cuda",
                String.valueOf(e.getMessage()),
                "check that `nvidia-smi` lists the GPU and that CUDA_VISIBLE_DEVICES does not hide it"));
      } catch (LinkageError e) {
        return List.of(
            BackendStatus.unusable(
                "cuda",
                "the NVIDIA driver's CUDA library could not be loaded",
                "on x86-64 Linux or Windows with an NVIDIA GPU, install the driver, version 560 or later"
                    + " (in a container, start it with --gpus all)"));
      }
    }

    private static BackendStatus status(int ordinal, Optional<Nvrtc> found) {
      CUdevice device = Cuda.device(ordinal);
      int capability = Cuda.capability(device);
      int driverMajor = Cuda.driverVersion() / 1000;
      String fix = nvrtcFix(capability, driverMajor);
      if (found.isEmpty()) {
        return BackendStatus.unusable(
            name(ordinal), "the run-time compiler NVRTC was not found", fix);
      }
      Nvrtc nvrtc = found.get();
      if (!nvrtc.capabilities().contains(capability)
          || Double.parseDouble(nvrtc.version()) >= driverMajor + 1) {
        return BackendStatus.unusable(
            name(ordinal),
            "NVRTC "
                + nvrtc.version()
                + " cannot compile for sm_"
                + capability
                + " under a CUDA "
                + driverMajor
                + " driver",
            fix);
      }
      return BackendStatus.of(name(ordinal), Cuda.describe(device, nvrtc));
    }
  }
}
