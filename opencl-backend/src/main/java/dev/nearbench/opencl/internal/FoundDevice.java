package dev.nearbench.opencl.internal;

import dev.nearbench.DeviceInfo;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.LaunchLimits;
import dev.nearbench.gpu.internal.device.Program;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** An OpenCL device before it is opened: its handles and its properties. */
record FoundDevice(cl_platform_id platform, cl_device_id id) {
  private static final int PCI_BUS_INFO = 0x410f;
  private static final int NVIDIA_MAJOR = 0x4000;
  private static final int NVIDIA_MINOR = 0x4001;

  private static final int NVIDIA_KERNEL_TIMEOUT = 0x4005;

  /** What OpenCL 1.2's full profile promises, and the kernels are tuned to. */
  private static final int MIN_LOCAL_BYTES = 32 << 10;

  static String platformText(cl_platform_id platform, int property) {
    return OpenCl.text(
        (size, value, out) -> CL.clGetPlatformInfo(platform, property, size, value, out));
  }

  /** Says why the kernels cannot run on this device, if they cannot. */
  Optional<String> unsupportedReason() {
    Device.Limits limits = limits();
    if (number(CL.CL_DEVICE_AVAILABLE) == 0 || number(CL.CL_DEVICE_COMPILER_AVAILABLE) == 0) {
      return Optional.of("is not available, or has no compiler");
    } else if (text(CL.CL_DEVICE_VERSION).matches("OpenCL 1\\.[01]\\b.*")) {
      return Optional.of("has " + text(CL.CL_DEVICE_VERSION) + ", and the kernels need OpenCL 1.2");
    } else if (!text(CL.CL_DEVICE_PROFILE).equals("FULL_PROFILE") && !supports("cles_khr_int64")) {
      return Optional.of("has no 64-bit integers");
    } else if (!hasFloatFeatures(CL.CL_FP_ROUND_TO_NEAREST | CL.CL_FP_INF_NAN)) {
      return Optional.of("does not round to nearest, or has no infinity");
    } else if ((number(CL.CL_DEVICE_ENDIAN_LITTLE) != 0)
        != ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
      return Optional.of("does not have the host's byte order");
    } else if (limits.groupSize() < Program.SMALL_GROUP) {
      return Optional.of(
          "allows work-groups of %s, and the kernels need %s"
              .formatted(limits.groupSize(), Program.SMALL_GROUP));
    } else if (limits.localBytes() < MIN_LOCAL_BYTES) {
      return Optional.of(
          "has %s bytes of local memory, and the kernels need %s"
              .formatted(limits.localBytes(), MIN_LOCAL_BYTES));
    }
    return Optional.empty();
  }

  DeviceInfo info() {
    return new DeviceInfo(
        text(CL.CL_DEVICE_NAME),
        (number(CL.CL_DEVICE_TYPE) & CL.CL_DEVICE_TYPE_GPU) != 0,
        (int) number(CL.CL_DEVICE_MAX_COMPUTE_UNITS),
        number(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
        "OpenCL, %s %s"
            .formatted(platformText(platform, CL.CL_PLATFORM_NAME), text(CL.CL_DRIVER_VERSION)));
  }

  Device.Limits limits() {
    // Grids have one dimension, whose own limit comes first in this property.
    long firstAxis = OpenCl.buffer(query(CL.CL_DEVICE_MAX_WORK_ITEM_SIZES)).getLong();
    return new Device.Limits(
        (int) Math.min(firstAxis, number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE)),
        number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        supports("cl_khr_fp64"),
        hasFloatFeatures(CL.CL_FP_DENORM),
        (int) Math.min(Integer.MAX_VALUE, number(CL.CL_DEVICE_LOCAL_MEM_SIZE)),
        isNvidia() || (!info().gpu() && !LoopLimitGuard.isNeededOn(this)));
  }

  /** Only NVIDIA's driver says whether it has a watchdog, so any other GPU is taken to have one. */
  LaunchLimits launchLimits() {
    DeviceInfo info = info();
    return nvidiaCapability() > 0
        ? LaunchLimits.nvidia(info.computeUnits(), number(NVIDIA_KERNEL_TIMEOUT) != 0)
        : LaunchLimits.generic(info.computeUnits(), info.gpu());
  }

  boolean isNvidia() {
    return supports("cl_nv_compiler_options");
  }

  Optional<String> pciAddress() {
    if (!isNvidia() || !supports("cl_khr_pci_bus_info")) {
      return Optional.empty();
    }
    ByteBuffer place = OpenCl.buffer(query(PCI_BUS_INFO));
    return Optional.of(Device.pciAddress(place.getInt(), place.getInt(), place.getInt()));
  }

  /** Returns an NVIDIA card's compute capability, such as 90, and 0 for any other device. */
  int nvidiaCapability() {
    return isNvidia() && supports("cl_nv_device_attribute_query")
        ? (int) (10 * number(NVIDIA_MAJOR) + number(NVIDIA_MINOR))
        : 0;
  }

  private boolean supports(String extension) {
    return List.of(text(CL.CL_DEVICE_EXTENSIONS).split(" ")).contains(extension);
  }

  private boolean hasFloatFeatures(long features) {
    return (number(CL.CL_DEVICE_SINGLE_FP_CONFIG) & features) == features;
  }

  String text(int property) {
    return OpenCl.text(query(property));
  }

  private long number(int property) {
    return OpenCl.number(query(property));
  }

  private OpenCl.Query query(int property) {
    return (size, value, out) -> CL.clGetDeviceInfo(id, property, size, value, out);
  }
}
