package dev.nearbench.cuda.internal;

import dev.nearbench.BackendException;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.gpu.internal.GpuEngines;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.TensorTile;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.runtime.BindingLibrary;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.backend.BackendProvider;
import dev.nearbench.internal.backend.Engines;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jcuda.JCudaVersion;
import jcuda.LibUtils;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.JCudaDriver;

/** Finds CUDA devices, and says what is missing when one cannot be used. */
public final class CudaProvider implements BackendProvider {
  private static final int HOPPER = 90;

  /**
   * Two groups of the {@code mma.sync} tile with four stages: each has 16 KB a stage, 6 KB of
   * queues, and 1 KB that the driver reserves.
   */
  private static final int FOUR_STAGE_BYTES = 2 * (4 * 16 + 6 + 1) * 1024;

  @Override
  public String family() {
    return "cuda";
  }

  @Override
  public List<BackendStatus> probe() {
    return Probe.FOUND;
  }

  @Override
  public Engines open(int ordinal, BackendOptions options) {
    CUdevice device = Cuda.device(ordinal);
    return new GpuEngines(
        new CudaDevice(
            device,
            NvrtcSearch.standard().choose(Cuda.capability(device), Cuda.driverVersion() / 1000)),
        options,
        tensorTile(
            Cuda.capability(device),
            Cuda.attribute(
                device,
                CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)));
  }

  /**
   * Returns the tensor-core tile for a card, or none before Ampere. Two resident groups matter more
   * than many pipeline stages, so a card with 100 KB, such as a GeForce, gets two stages.
   *
   * @param sharedBytes the shared memory of one multiprocessor
   */
  static Optional<TensorTile> tensorTile(int capability, int sharedBytes) {
    return capability == HOPPER
        ? Optional.of(
            new TensorTile(
                Program.of("knn/wgmma_filter.cu", 384),
                2,
                8,
                2,
                new ListTile(4, Optional.of(Program.of("lists/wgmma_scan.cu", 384)))))
        : TensorTile.mma(capability, sharedBytes >= FOUR_STAGE_BYTES ? 4 : 2);
  }

  private static String name(int ordinal) {
    return new BackendName("cuda", ordinal).toString();
  }

  /** Says how to get an NVRTC that suits a card and a driver of the given CUDA major version. */
  static String nvrtcFix(int capability, int driverMajor) {
    // CUDA 13 dropped the cards before Turing, and 12.9 is the last release to serve them.
    String version = capability < 75 || driverMajor == 12 ? "12.9" : Integer.toString(driverMajor);
    return "run `conda create -p ~/nvrtc -c conda-forge cuda-nvrtc cuda-version="
        + version
        + "` and set NEARBENCH_NVRTC to ~/nvrtc; or install the CUDA "
        + version
        + " toolkit and set NEARBENCH_NVRTC to its folder";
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

        return IntStream.range(0, Math.max(1, count[0])).mapToObj(Probe::status).toList();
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

    private static BackendStatus status(int ordinal) {
      CUdevice device = Cuda.device(ordinal);
      int capability = Cuda.capability(device);
      int driverMajor = Cuda.driverVersion() / 1000;
      Nvrtc nvrtc;
      try {
        nvrtc = NvrtcSearch.standard().choose(capability, driverMajor);
      } catch (BackendException e) {
        return BackendStatus.unusable(
            name(ordinal), String.valueOf(e.getMessage()), nvrtcFix(capability, driverMajor));
      }
      return BackendStatus.of(name(ordinal), Cuda.describe(device, nvrtc));
    }
  }
}
