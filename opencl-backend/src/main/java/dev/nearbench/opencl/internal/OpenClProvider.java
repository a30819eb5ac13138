package dev.nearbench.opencl.internal;

import dev.nearbench.BackendException;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.gpu.internal.GpuEngines;
import dev.nearbench.gpu.internal.knn.TensorTile;
import dev.nearbench.gpu.internal.runtime.SignalGuard;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.backend.BackendProvider;
import dev.nearbench.internal.backend.Engines;
import java.util.List;
import java.util.stream.IntStream;

/** Finds OpenCL devices, and says what is missing when there is none. */
public final class OpenClProvider implements BackendProvider {
  private static final String DRIVER_FIX =
      "with NVIDIA's driver installed, run `mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 >"
          + " /etc/OpenCL/vendors/nvidia.icd` as root; for another GPU install its vendor's OpenCL driver;"
          + " with no GPU, `apt-get install pocl-opencl-icd`";

  private static final String EMPTY_DRIVER_FIX =
      "check the driver with `clinfo`. PoCL needs a POCL_CACHE_DIR that it can write, and Mesa needs"
          + " RUSTICL_ENABLE set to its driver's name, such as radeonsi or iris";

  @Override
  public String family() {
    return "opencl";
  }

  @Override
  public List<BackendStatus> probe() {
    Discovery found;
    try {
      found = Discovery.run();
    } catch (LinkageError e) {
      return List.of(
          BackendStatus.unusable(
              "opencl",
              "the OpenCL loader could not be loaded",
              "`apt-get install ocl-icd-libopencl1`; then " + DRIVER_FIX));
    } catch (BackendException e) {
      return List.of(
          BackendStatus.unusable(
              "opencl", String.valueOf(e.getMessage()), "check the driver with `clinfo`"));
    }
    List<FoundDevice> devices = found.devices();
    if (devices.isEmpty() && !found.emptyPlatforms().isEmpty()) {
      return List.of(
          BackendStatus.unusable(
              "opencl",
              "these OpenCL drivers are installed, but offer no device: "
                  + String.join(", ", found.emptyPlatforms()),
              EMPTY_DRIVER_FIX));
    }
    if (devices.isEmpty()) {
      String vendors = System.getenv("OCL_ICD_VENDORS");
      return List.of(
          BackendStatus.unusable(
              "opencl",
              "no OpenCL driver (ICD) could be loaded",
              vendors == null
                  ? DRIVER_FIX
                  : "unset OCL_ICD_VENDORS, or put an .icd file in " + vendors));
    }
    return IntStream.range(0, devices.size())
        .mapToObj(i -> status(name(i), devices.get(i)))
        .toList();
  }

  @Override
  public Engines open(int ordinal, BackendOptions options) {
    FoundDevice device = Discovery.run().devices().get(ordinal);
    // OpenCL's 48 KB of local memory hold two stages.
    return new GpuEngines(
        SignalGuard.around(() -> new OpenClDevice(device)),
        options,
        TensorTile.mma(device.nvidiaCapability(), 2));
  }

  private static BackendStatus status(String name, FoundDevice device) {
    return device
        .unsupportedReason()
        .map(
            reason ->
                BackendStatus.unusable(
                    name, device.info().name() + " " + reason, "choose another device"))
        .orElseGet(() -> BackendStatus.of(name, device.info()));
  }

  private static String name(int ordinal) {
    return new BackendName("opencl", ordinal).toString();
  }
}
