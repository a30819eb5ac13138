package dev.nearbench.opencl.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.nearbench.gpu.internal.runtime.BindingLibrary;
import dev.nearbench.gpu.internal.runtime.SignalGuard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jocl.CL;
import org.jocl.LibUtils;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/**
 * What the installed OpenCL drivers offer.
 *
 * @param devices those of all platforms, GPUs first
 * @param emptyPlatforms the name of each platform that offers none, with the error that it gave
 */
record Discovery(List<FoundDevice> devices, List<String> emptyPlatforms) {
  /** The specification's value. JOCL's constant also sets the upper 32 bits, which Mesa rejects. */
  private static final long ALL_DEVICE_TYPES = 0xFFFFFFFFL;

  /**
   * Starts the drivers and asks them.
   *
   * @throws LinkageError if the OpenCL loader is not installed
   */
  static Discovery run() {
    if (Platform.isLinux()) {
      // JOCL would print its own complaints about a missing loader.
      NativeLibrary.getInstance("libOpenCL.so.1");
    }
    PoclSettings.apply();
    BindingLibrary.unpack(
        LibUtils.class,
        LibUtils.createLibraryFileName(LibUtils.createPlatformLibraryName("JOCL_2_0_6")));
    return SignalGuard.around(Discovery::askPlatforms);
  }

  private static Discovery askPlatforms() {
    List<FoundDevice> devices = new ArrayList<>();
    List<String> empty = new ArrayList<>();
    for (cl_platform_id platform : platforms()) {
      int[] count = new int[1];
      int code = CL.clGetDeviceIDs(platform, ALL_DEVICE_TYPES, 0, null, count);
      if (code != CL.CL_SUCCESS || count[0] == 0) {
        empty.add(
            FoundDevice.platformText(platform, CL.CL_PLATFORM_NAME)
                + " ("
                + CL.stringFor_errorCode(code)
                + ")");
        continue;
      }
      cl_device_id[] ids = new cl_device_id[count[0]];
      OpenCl.check(
          CL.clGetDeviceIDs(platform, ALL_DEVICE_TYPES, ids.length, ids, null), "listing devices");
      Arrays.stream(ids).forEach(id -> devices.add(new FoundDevice(platform, id)));
    }
    devices.sort(Comparator.comparing(device -> !device.info().gpu()));
    return new Discovery(devices, empty);
  }

  private static cl_platform_id[] platforms() {
    int[] count = new int[1];
    if (CL.clGetPlatformIDs(0, null, count) != CL.CL_SUCCESS || count[0] == 0) {
      return new cl_platform_id[0];
    }
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    OpenCl.check(CL.clGetPlatformIDs(platforms.length, platforms, null), "listing platforms");
    return platforms;
  }
}
