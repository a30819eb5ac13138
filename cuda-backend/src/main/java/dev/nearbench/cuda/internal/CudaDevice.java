package dev.nearbench.cuda.internal;

import dev.nearbench.DeviceInfo;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.LaunchLimits;
import dev.nearbench.gpu.internal.device.Program;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.IntSupplier;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** A CUDA device in its primary context, which it shares with the rest of the process. */
final class CudaDevice implements Device {
  private final CUdevice device;
  private final CUcontext context = new CUcontext();
  private final DeviceInfo info;
  private final KernelCompiler compiler;
  private final Deque<IntSupplier> releases = new ConcurrentLinkedDeque<>();

  CudaDevice(CUdevice device, Nvrtc nvrtc) {
    this.device = device;
    info = Cuda.describe(device, nvrtc);
    compiler = nvrtc.compiler(Cuda.capability(device));
    Cuda.check(JCudaDriver.cuDevicePrimaryCtxRetain(context, device), "opening the device");
  }

  /** Device memory. */
  record Allocation(CudaDevice owner, CUdeviceptr pointer) implements Memory {
    @Override
    public void free() {
      owner.release(() -> JCudaDriver.cuMemFree(pointer));
    }
  }

  /**
   * Page-locked memory, with the event that tells when its copy is done.
   *
   * @param mapped the same memory as kernels see it, which is not to be freed
   */
  record Staging(CudaDevice owner, Pointer pointer, ByteBuffer bytes, Memory mapped, CUevent copied)
      implements Pinned {
    @Override
    public void await() {
      owner.call("waiting for a copy", () -> JCudaDriver.cuEventSynchronize(copied));
    }
  }

  @Override
  public DeviceInfo info() {
    return info;
  }

  @Override
  public Limits limits() {
    return new Limits(1024, info.memoryBytes(), true, true, 48 << 10, true);
  }

  @Override
  public LaunchLimits launchLimits() {
    return LaunchLimits.nvidia(
        info.computeUnits(),
        Cuda.attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0);
  }

  @Override
  public Optional<String> pciAddress() {
    return Optional.of(
        Device.pciAddress(
            Cuda.attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID),
            Cuda.attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PCI_BUS_ID),
            Cuda.attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)));
  }

  @Override
  public KernelCompiler compiler() {
    return compiler;
  }

  @Override
  public Kernels load(Program program, byte[] binary) {
    CUmodule module = new CUmodule();
    call("loading " + program.file(), () -> JCudaDriver.cuModuleLoadData(module, binary));
    releases.push(() -> JCudaDriver.cuModuleUnload(module));
    return new CudaKernels(this, program, module);
  }

  @Override
  public Memory allocate(long bytes) {
    CUdeviceptr pointer = new CUdeviceptr();
    call("allocating " + bytes + " bytes", () -> JCudaDriver.cuMemAlloc(pointer, bytes));
    return new Allocation(this, pointer);
  }

  @Override
  public Pinned pin(int bytes) {
    Pointer pointer = new Pointer();
    call(
        "pinning host memory",
        () -> JCudaDriver.cuMemHostAlloc(pointer, bytes, JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP));
    releases.push(() -> JCudaDriver.cuMemFreeHost(pointer));
    CUdeviceptr mapped = new CUdeviceptr();
    call("mapping pinned memory", () -> JCudaDriver.cuMemHostGetDevicePointer(mapped, pointer, 0));
    CUevent copied = new CUevent();
    call(
        "creating an event",
        () -> JCudaDriver.cuEventCreate(copied, CUevent_flags.CU_EVENT_DISABLE_TIMING));
    releases.push(() -> JCudaDriver.cuEventDestroy(copied));
    // A call that failed may have left a copy under way.
    releases.push(() -> JCudaDriver.cuEventSynchronize(copied));
    return new Staging(
        this,
        pointer,
        pointer.getByteBuffer(0, bytes).order(ByteOrder.nativeOrder()),
        new Allocation(this, mapped),
        copied);
  }

  @Override
  public DeviceStream openStream(Function<Program, Kernels> kernels) {
    CUstream stream = new CUstream();
    call(
        "creating a stream",
        () -> JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
    releases.push(() -> JCudaDriver.cuStreamDestroy(stream));
    return new CudaStream(this, stream, kernels);
  }

  @Override
  public void close() {
    releases.forEach(this::release);
    JCudaDriver.cuDevicePrimaryCtxRelease(device);
  }

  /** Makes a driver call, and throws if it fails. */
  void call(String action, IntSupplier call) {
    Cuda.check(inContext(call), action);
  }

  /** Ignores failure, which only repeats an earlier one and must not stop the other releases. */
  private void release(IntSupplier call) {
    int unused = inContext(call);
  }

  /** The current context belongs to the thread, whose own CUDA code must find it unchanged. */
  int inContext(IntSupplier call) {
    int code = JCudaDriver.cuCtxPushCurrent(context);
    if (code != CUresult.CUDA_SUCCESS) {
      return code;
    }
    try {
      return call.getAsInt();
    } finally {
      JCudaDriver.cuCtxPopCurrent(new CUcontext());
    }
  }
}
