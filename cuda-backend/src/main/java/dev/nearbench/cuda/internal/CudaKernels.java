package dev.nearbench.cuda.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.Program;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** The kernels of a loaded CUDA module. */
final class CudaKernels implements Device.Kernels {
  private final CudaDevice device;
  private final Program program;
  private final CUmodule module;
  private final KernelArguments table = new KernelArguments();
  private final Map<String, CUfunction> functions = new ConcurrentHashMap<>();

  CudaKernels(CudaDevice device, Program program, CUmodule module) {
    this.device = device;
    this.program = program;
    this.module = module;
  }

  @Override
  public synchronized void launch(
      DeviceStream stream, String kernel, int groups, List<Object> arguments) {
    CUfunction function = functions.computeIfAbsent(kernel, this::find);
    Pointer parameters = table.of(arguments);
    device.call(
        "launching " + kernel,
        () ->
            JCudaDriver.cuLaunchKernel(
                function,
                groups,
                1,
                1,
                program.threads(),
                1,
                1,
                program.dynamicLocalBytes(),
                ((CudaStream) stream).handle(),
                parameters,
                null));
  }

  /** Always true: launch bounds keep a kernel within the registers that a group can have. */
  @Override
  public boolean fit() {
    return true;
  }

  private CUfunction find(String kernel) {
    CUfunction function = new CUfunction();
    device.call(
        "finding " + kernel, () -> JCudaDriver.cuModuleGetFunction(function, module, kernel));
    if (program.dynamicLocalBytes() > 0) {
      device.call(
          "reserving shared memory for " + kernel,
          () ->
              JCudaDriver.cuFuncSetAttribute(
                  function,
                  CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                  program.dynamicLocalBytes()));
    }
    return function;
  }
}
