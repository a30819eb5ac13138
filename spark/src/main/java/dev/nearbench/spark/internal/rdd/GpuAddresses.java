package dev.nearbench.spark.internal.rdd;

import dev.nearbench.BackendException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the address of a GPU that Spark assigned into a device's number. Discovery scripts number
 * the cards of the whole machine, but {@code CUDA_VISIBLE_DEVICES} renumbers those that it shows,
 * in CUDA and in NVIDIA's OpenCL alike.
 */
final class GpuAddresses {
  private GpuAddresses() {}

  /** {@code visibleDevices} is the executor's {@code CUDA_VISIBLE_DEVICES}, if that is set. */
  static int ordinal(String address, @Nullable String visibleDevices) {
    boolean numbered = address.matches("\\d{1,4}");
    if (visibleDevices == null) {
      if (!numbered) {
        throw new BackendException(
            "Spark assigned the GPU '"
                + address
                + "'; let the discovery script list devices by number");
      }
      return Integer.parseInt(address);
    }
    List<String> visible = Stream.of(visibleDevices.split(",", -1)).map(String::strip).toList();
    if (visible.contains(address)) {
      return visible.indexOf(address);
    }
    // A container that is given one card by its UUID has no other for the address to mean.
    if (numbered && visibleDevices.matches("(GPU|MIG)-[^,]+")) {
      return 0;
    }
    throw new BackendException(
        "Spark assigned the GPU '"
            + address
            + "', which is not in the executor's CUDA_VISIBLE_DEVICES, '"
            + visibleDevices
            + "'; let the discovery script list the entries of that variable");
  }
}
