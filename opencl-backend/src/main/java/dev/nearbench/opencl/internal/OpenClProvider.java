package dev.nearbench.opencl.internal;

import dev.nearbench.Backend;
import dev.nearbench.BackendException;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.gpu.internal.GpuBackend;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.TensorTile;
import dev.nearbench.gpu.internal.runtime.BindingLibrary;
import dev.nearbench.internal.BackendName;
import dev.nearbench.internal.BackendProvider;
import java.util.List;
import java.util.stream.IntStream;
import org.jocl.LibUtils;

/** Finds OpenCL devices, and says what is missing when there is none. */
public final class OpenClProvider implements BackendProvider {
  private static final String DRIVER_FIX =
      "with NVIDIA's driver installed, run `mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 >"
          + " /etc/OpenCL/vendors/nvidia.icd` as root; for another GPU install its vendor's OpenCL driver;"
          + " with no GPU, `apt-get install pocl-opencl-icd`";

  @Override
  public String family() {
    return "opencl";
  }

  @Override
  public List<BackendStatus> probe() {
    List<FoundDevice> devices;
    try {
      BindingLibrary.unpack(
          LibUtils.class,
          LibUtils.createLibraryFileName(LibUtils.createPlatformLibraryName("JOCL_2_0_6")));
      devices = FoundDevice.all();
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
    if (devices.isEmpty()) {
      String vendors = System.getenv("OCL_ICD_VENDORS");
      return List.of(
          BackendStatus.unusable(
              "opencl",
              "no OpenCL driver (ICD) offers a device",
              vendors == null
                  ? DRIVER_FIX
                  : "unset OCL_ICD_VENDORS, or put an .icd file in " + vendors));
    }
    return IntStream.range(0, devices.size())
        .mapToObj(i -> status(name(i), devices.get(i)))
        .toList();
  }

  @Override
  public Backend open(int ordinal, BackendOptions options) {
    FoundDevice device = FoundDevice.all().get(ordinal);
    // OpenCL's 48 KB of local memory hold two stages.
    return new GpuBackend(
        name(ordinal),
        new OpenClDevice(device),
        options,
        TensorTile.mma(device.nvidiaCapability(), 2));
  }

  private static BackendStatus status(String name, FoundDevice device) {
    int groupSize = device.limits().groupSize();
    return groupSize >= Program.SMALL_GROUP
        ? BackendStatus.of(name, device.info())
        : BackendStatus.unusable(
            name,
            device.info().name()
                + " allows work-groups of "
                + groupSize
                + ", and the kernels need "
                + Program.SMALL_GROUP,
            "choose another device");
  }

  private static String name(int ordinal) {
    return new BackendName("opencl", ordinal).toString();
  }
}
