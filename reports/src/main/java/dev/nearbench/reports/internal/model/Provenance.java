package dev.nearbench.reports.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.Backends;
import dev.nearbench.DeviceInfo;
import dev.nearbench.internal.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes this machine, this JVM and this build. */
public final class Provenance {
  private Provenance() {}

  /** Describes a backend's device, with any peak rates that were measured on it. */
  public static Machine.Device device(String backend, DeviceInfo info, Map<String, Double> rates) {
    return new Machine.Device(
        backend,
        info.name(),
        info.gpu(),
        info.computeUnits(),
        info.memoryBytes(),
        info.driver(),
        rates);
  }

  public static Machine machine(List<Machine.Device> devices) {
    return new Machine(
        Backends.status("cpu-parallel").requireUsable().name(),
        Runtime.getRuntime().availableProcessors(),
        Heap.machineBytes(),
        Stream.of("os.name", "os.version", "os.arch")
            .map(System::getProperty)
            .collect(Collectors.joining(" ")),
        System.getProperty("java.vm.name") + " " + Runtime.version(),
        devices);
  }

  public static List<String> jvmOptions() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> !option.startsWith("-Dnearbench.terminal"))
        .toList();
  }

  public static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }

  public static String version() {
    return requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), "unknown");
  }

  /** Returns the commit that was built, which a build outside a git checkout does not know. */
  public static String commit() throws IOException {
    Properties build = new Properties();
    try (InputStream in =
        Provenance.class.getResourceAsStream("/dev/nearbench/reports/build.properties")) {
      if (in != null) {
        build.load(in);
      }
    }
    return build.getProperty("git.commit.id.describe", "unknown");
  }
}
