package dev.nearbench.bench.internal.harness;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.DeviceInfo;
import dev.nearbench.bench.internal.meter.Ceilings;
import dev.nearbench.reports.internal.model.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Describes this machine and this build. */
public final class Host {
  private Host() {}

  /**
   * Returns the machine, with the devices of those backends that are usable, whose rates it
   * measures.
   */
  public static Machine machine(List<BackendStatus> backends) {
    DeviceInfo cpu = Backends.status("cpu-parallel").requireUsable();
    return new Machine(
        cpu.name(),
        Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
            .getTotalMemorySize(),
        System.getProperty("os.name")
            + " "
            + System.getProperty("os.version")
            + " "
            + System.getProperty("os.arch"),
        System.getProperty("java.vm.name") + " " + Runtime.version(),
        backends.stream()
            .flatMap(
                status ->
                    status.device().stream()
                        .map(
                            device ->
                                new Machine.Device(
                                    status.name(),
                                    device.name(),
                                    device.gpu(),
                                    device.computeUnits(),
                                    device.memoryBytes(),
                                    device.driver(),
                                    status.name().startsWith("cpu")
                                        ? Map.of()
                                        : Ceilings.measure(status.name()))))
            .toList());
  }

  /** Returns the options of this JVM, which its forks inherit. */
  public static List<String> jvmOptions() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> !option.startsWith("-Dnearbench.terminal"))
        .toList();
  }

  public static String version() {
    return requireNonNullElse(Host.class.getPackage().getImplementationVersion(), "unknown");
  }

  /** Returns the commit that was built, which a build outside a git checkout does not know. */
  public static String commit() throws IOException {
    Properties build = new Properties();
    try (InputStream in = Host.class.getResourceAsStream("/dev/nearbench/bench/build.properties")) {
      if (in != null) {
        build.load(in);
      }
    }
    return build.getProperty("git.commit.id.describe", "unknown");
  }
}
