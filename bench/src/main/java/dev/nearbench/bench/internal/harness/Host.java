package dev.nearbench.bench.internal.harness;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.DeviceInfo;
import dev.nearbench.bench.internal.meter.Ceilings;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Provenance;
import java.util.List;
import java.util.Map;

/** Describes this machine's devices. */
public final class Host {
  private Host() {}

  /**
   * Returns the machine, with the devices of those backends that are usable, whose rates it
   * measures.
   */
  public static Machine machine(List<BackendStatus> backends) {
    return Provenance.machine(
        Backends.status("cpu-parallel").requireUsable().name(),
        backends.stream()
            .flatMap(
                status -> status.device().stream().map(device -> measured(status.name(), device)))
            .toList());
  }

  private static Machine.Device measured(String backend, DeviceInfo device) {
    return new Machine.Device(
        backend,
        device.name(),
        device.gpu(),
        device.computeUnits(),
        device.memoryBytes(),
        device.driver(),
        BackendName.isJava(backend) ? Map.of() : Ceilings.measure(backend));
  }
}
