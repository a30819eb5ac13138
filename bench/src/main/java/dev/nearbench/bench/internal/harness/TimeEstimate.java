package dev.nearbench.bench.internal.harness;

import dev.nearbench.DeviceInfo;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.fork.CellBenchmark;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.model.Cell;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** A rough guess at how long a plan takes, from its cells' sizes. */
public final class TimeEstimate {
  /** Starting a JVM and a device, waiting for the JIT compiler, metering, and checking. */
  private static final double FORK_SECONDS = 5.5;

  // What one core does in a second. Searches and sorts pass over their bytes many times.
  private static final double CORE_BYTES = 1e8;
  private static final double CORE_MULTIPLY_ADDS = 2e10;

  /** The cores that a GPU stands for, transfers included. */
  private static final int GPU_CORES = 100;

  private TimeEstimate() {}

  public static Duration of(Plan plan, JmhSettings settings) {
    Options jmh = settings.options();
    int warmUps = jmh.getWarmupIterations().orElse(CellBenchmark.WARM_UPS);
    int iterations = jmh.getMeasurementIterations().orElse(CellBenchmark.ITERATIONS);
    TimeValue usual = TimeValue.milliseconds(CellBenchmark.ITERATION_MILLIS);
    double seconds = 0;
    for (Cell cell : plan.cells().stream().map(cell -> cell.withLabel("")).distinct().toList()) {
      if (plan.unsupportedReason(cell).isEmpty()) {
        double call = callSeconds(plan, cell);
        double fork =
            FORK_SECONDS
                + 3 * call
                + warmUps * Math.max(call, seconds(jmh.getWarmupTime().orElse(usual)))
                + iterations * Math.max(call, seconds(jmh.getMeasurementTime().orElse(usual)));
        seconds += Math.min(fork, (double) settings.timeout().toSeconds()) * settings.forks();
      }
    }
    return Duration.ofSeconds(Math.round(seconds));
  }

  private static double callSeconds(Plan plan, Cell cell) {
    DeviceInfo device =
        plan.backends().stream()
            .filter(status -> status.name().equals(cell.method().backend()))
            .findFirst()
            .orElseThrow()
            .requireUsable();
    // An OpenCL CPU device runs kernels that were shaped for a GPU.
    double cores =
        device.gpu()
            ? GPU_CORES
            : BackendName.isJava(cell.method().backend())
                ? Math.max(1, 0.6 * cell.method().threads())
                : device.computeUnits() / 8.0;
    CostEstimate cost = Catalog.familyOf(cell.method().algorithm()).cost(cell);
    return (cost.bytes() / CORE_BYTES + cost.multiplyAdds() / CORE_MULTIPLY_ADDS) / cores;
  }

  private static double seconds(TimeValue time) {
    return time.convertTo(TimeUnit.MILLISECONDS) / 1e3;
  }
}
