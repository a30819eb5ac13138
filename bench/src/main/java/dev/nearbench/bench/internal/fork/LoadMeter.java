package dev.nearbench.bench.internal.fork;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Measures how much of the machine's processor time goes to processes other than this fork's. */
final class LoadMeter {
  private final com.sun.management.OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class);
  private final long ownNanos = ownNanos();
  private final long start = System.nanoTime();

  LoadMeter() {
    // Each reading covers the time since the one before.
    double unused = system.getCpuLoad();
  }

  /** Returns the others' share since this was made, from 0 to 1, if the system tells. */
  OptionalDouble otherLoad() {
    double all = system.getCpuLoad();
    double available = (double) (System.nanoTime() - start) * system.getAvailableProcessors();
    return all >= 0
        ? OptionalDouble.of(Math.max(0, all - (double) (ownNanos() - ownNanos) / available))
        : OptionalDouble.empty();
  }

  /** A rival runs in a child process, which counts as the fork's own. */
  private static long ownNanos() {
    return Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .mapToLong(Duration::toNanos)
        .sum();
  }
}
