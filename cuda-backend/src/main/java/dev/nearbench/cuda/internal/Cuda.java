package dev.nearbench.cuda.internal;

import com.sun.jna.Native;
import dev.nearbench.BackendException;
import dev.nearbench.DeviceInfo;
import dev.nearbench.DeviceMemoryException;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/**
 * Checked calls into the driver. JCuda's own exceptions are a global switch, so they are not used.
 */
final class Cuda {
  private Cuda() {}

  static void check(int code, String action) {
    if (code == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      throw new DeviceMemoryException(
          "the GPU ran out of memory while "
              + action
              + "; close other indexes, lower the scratch budget, or use fewer points");
    }
    if (code != CUresult.CUDA_SUCCESS) {
      throw new BackendException("CUDA failed while " + action + ": " + CUresult.stringFor(code));
    }
  }

  static CUdevice device(int ordinal) {
    CUdevice device = new CUdevice();
    check(JCudaDriver.cuDeviceGet(device, ordinal), "finding device " + ordinal);
    return device;
  }

  static int attribute(CUdevice device, int attribute) {
    int[] value = new int[1];
    check(JCudaDriver.cuDeviceGetAttribute(value, attribute, device), "reading an attribute");
    return value[0];
  }

  /** Returns the compute capability as one number: 90 for 9.0. */
  static int capability(CUdevice device) {
    return 10 * attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
        + attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  }

  /** Returns the CUDA version that the driver supports: 13000 for 13.0. */
  static int driverVersion() {
    int[] version = new int[1];
    check(JCudaDriver.cuDriverGetVersion(version), "reading the driver's version");
    return version[0];
  }

  static DeviceInfo describe(CUdevice device, Nvrtc nvrtc) {
    byte[] name = new byte[256];
    long[] memory = new long[1];
    check(JCudaDriver.cuDeviceGetName(name, name.length, device), "reading the device's name");
    check(JCudaDriver.cuDeviceTotalMem(memory, device), "reading the device's memory");
    int driver = driverVersion();
    return new DeviceInfo(
        Native.toString(name),
        true,
        attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        memory[0],
        "CUDA %s.%s, NVRTC %s, sm_%s"
            .formatted(driver / 1000, driver % 1000 / 10, nvrtc.version(), capability(device)));
  }
}
