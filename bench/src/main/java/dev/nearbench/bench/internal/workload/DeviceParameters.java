package dev.nearbench.bench.internal.workload;

import dev.nearbench.BackendOptions;
import dev.nearbench.bench.internal.text.Quantities;
import java.util.Map;

/** The parameters that become a backend's options. */
public final class DeviceParameters {
  public static final Parameter SCRATCH =
      new Parameter(
          "scratch",
          Parameter.Role.DEVICE,
          "2g",
          "device memory beyond input and output",
          value -> {
            BackendOptions.defaults().withScratchBytes(Quantities.bytes("scratch", value));
            return value;
          });

  public static final Parameter TENSOR_CORES =
      Parameter.choice(
          "tensor-cores", Parameter.Role.DEVICE, "whether cuda may use them", "true", "false");

  private DeviceParameters() {}

  /** Returns the options that a method's backend is opened with. */
  public static BackendOptions options(int threads, Map<String, String> params) {
    BackendOptions options =
        BackendOptions.defaults()
            .withScratchBytes(
                Quantities.bytes(
                    "scratch", params.getOrDefault(SCRATCH.name(), SCRATCH.byDefault())))
            .withTensorCores(
                Boolean.parseBoolean(
                    params.getOrDefault(TENSOR_CORES.name(), TENSOR_CORES.byDefault())));
    return threads > 0 ? options.withThreads(threads) : options;
  }
}
