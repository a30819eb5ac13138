package dev.nearbench.bench.internal.workload;

import dev.nearbench.BackendOptions;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import java.util.List;
import java.util.Map;

/** The parameters that choose how a backend runs. */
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

  public static final Parameter MEMORY =
      Parameter.automatic(
          "device-memory",
          Parameter.Role.DEVICE,
          "the most of each device that is used; auto is all",
          value -> {
            BackendOptions.defaults().withMemoryBytes(Quantities.bytes("device-memory", value));
            return value;
          });

  /** The help for the flag that sets {@link #MEMORY}. */
  public static final String MEMORY_FLAG =
      "Uses no more of each device than this, such as 8g. kNN and radius search stream larger data.";

  public static final Parameter TENSOR_CORES =
      Parameter.choice(
          "tensor-cores", Parameter.Role.DEVICE, "whether NVIDIA's may be used", "true", "false");

  public static final Parameter SIMD =
      Parameter.choice(
          "simd",
          Parameter.Role.CPU,
          "whether the CPU backends use the Vector API, in 'bench'",
          "true",
          "false");

  private DeviceParameters() {}

  /** Returns the flags that a method's fork is started with. */
  public static List<String> jvmArguments(Map<String, String> params) {
    return Boolean.parseBoolean(SIMD.in(params)) ? List.of() : List.of("-Dnearbench.scalar=true");
  }

  /** Returns the options that a method's backend is opened with. */
  public static BackendOptions options(int threads, Map<String, String> params) {
    BackendOptions options =
        BackendOptions.defaults()
            .withScratchBytes(Quantities.bytes("scratch", SCRATCH.in(params)))
            .withMemoryBytes(
                MEMORY
                    .givenIn(params)
                    .map(size -> Quantities.bytes(MEMORY.name(), size))
                    .orElse(Long.MAX_VALUE))
            .withTensorCores(Boolean.parseBoolean(TENSOR_CORES.in(params)));
    return threads > 0 ? options.withThreads(threads) : options;
  }
}
