package dev.nearbench.opencl.internal;

import dev.nearbench.DeviceInfo;
import dev.nearbench.gpu.internal.device.Device;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** An OpenCL device before it is opened: its handles and its properties. */
record FoundDevice(cl_platform_id platform, cl_device_id id) {
  private static final int PCI_BUS_INFO = 0x410f;
  private static final int NVIDIA_MAJOR = 0x4000;
  private static final int NVIDIA_MINOR = 0x4001;

  /** Lists the devices of all platforms, GPUs first. */
  static List<FoundDevice> all() {
    int[] count = new int[1];
    if (CL.clGetPlatformIDs(0, null, count) != CL.CL_SUCCESS || count[0] == 0) {
      return List.of();
    }
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    OpenCl.check(CL.clGetPlatformIDs(platforms.length, platforms, null), "listing platforms");
    return Arrays.stream(platforms)
        .flatMap(FoundDevice::on)
        .sorted(Comparator.comparing(device -> !device.info().gpu()))
        .toList();
  }

  private static Stream<FoundDevice> on(cl_platform_id platform) {
    int[] count = new int[1];
    if (CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count) != CL.CL_SUCCESS
        || count[0] == 0) {
      return Stream.empty();
    }
    cl_device_id[] ids = new cl_device_id[count[0]];
    OpenCl.check(
        CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null),
        "listing devices");
    return Arrays.stream(ids).map(id -> new FoundDevice(platform, id));
  }

  DeviceInfo info() {
    String platformName =
        OpenCl.text(
            (size, value, out) ->
                CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, size, value, out));
    return new DeviceInfo(
        text(CL.CL_DEVICE_NAME),
        (number(CL.CL_DEVICE_TYPE) & CL.CL_DEVICE_TYPE_GPU) != 0,
        (int) number(CL.CL_DEVICE_MAX_COMPUTE_UNITS),
        number(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
        "OpenCL, " + platformName + " " + text(CL.CL_DRIVER_VERSION));
  }

  Device.Limits limits() {
    return new Device.Limits(
        (int) number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE),
        number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        supports("cl_khr_fp64"),
        (int) number(CL.CL_DEVICE_LOCAL_MEM_SIZE),
        !info().gpu() || supports("cl_nv_compiler_options"));
  }

  Optional<String> pciAddress() {
    if (!supports("cl_nv_compiler_options") || !supports("cl_khr_pci_bus_info")) {
      return Optional.empty();
    }
    ByteBuffer place =
        ByteBuffer.wrap(OpenCl.bytes(query(PCI_BUS_INFO))).order(ByteOrder.nativeOrder());
    return Optional.of(Device.pciAddress(place.getInt(), place.getInt(), place.getInt()));
  }

  /** Returns an NVIDIA card's compute capability, such as 90, and 0 for any other device. */
  int nvidiaCapability() {
    return supports("cl_nv_compiler_options") && supports("cl_nv_device_attribute_query")
        ? (int) (10 * number(NVIDIA_MAJOR) + number(NVIDIA_MINOR))
        : 0;
  }

  boolean supports(String extension) {
    return text(CL.CL_DEVICE_EXTENSIONS).contains(extension);
  }

  String text(int property) {
    return OpenCl.text(query(property));
  }

  private long number(int property) {
    ByteBuffer value =
        ByteBuffer.wrap(OpenCl.bytes(query(property))).order(ByteOrder.nativeOrder());
    return value.capacity() == Long.BYTES ? value.getLong() : value.getInt();
  }

  private OpenCl.Query query(int property) {
    return (size, value, out) -> CL.clGetDeviceInfo(id, property, size, value, out);
  }
}
