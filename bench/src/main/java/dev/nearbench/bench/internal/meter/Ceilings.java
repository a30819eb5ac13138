package dev.nearbench.bench.internal.meter;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.DeviceMemoryException;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.internal.backend.Gauges;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Machine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The rates that a device reaches at best, and how near a cell comes to them. */
public final class Ceilings {
  private static final int CALLS = 7;
  private static final int MAX_WARM_UP_CALLS = 10;
  private static final long MAX_WARM_UP_NANOS = 150_000_000;

  private Ceilings() {}

  /** Measures a backend's peak rates, keyed as in {@link Machine.Device}. Java has none. */
  public static Map<String, Double> measure(String name) {
    Map<String, Double> rates = new LinkedHashMap<>();
    try (Backend backend = Backends.open(name)) {
      StandardBackend.of(backend)
          .gauges()
          .ifPresent(
              gauges ->
                  gauges.probe(
                      (probe, amount, call) ->
                          rates.put(key(probe), amount / medianSeconds(call))));
    } catch (DeviceMemoryException e) {
      // The cells will each say so.
      return Map.of();
    }
    return rates;
  }

  /** Returns the least time that some work could take on a device, if its rates are known. */
  public static OptionalDouble floorMs(CostEstimate cost, Map<String, Double> rates) {
    Double copy = rates.get(Machine.Device.COPY);
    Double multiply = rates.get(Machine.Device.MULTIPLY);
    if (copy == null || multiply == null) {
      return OptionalDouble.empty();
    }
    double fastest = cost.tensor() ? rates.getOrDefault(Machine.Device.TENSOR, multiply) : multiply;
    return OptionalDouble.of(1e3 * Math.max(cost.bytes() / copy, cost.multiplyAdds() / fastest));
  }

  private static double medianSeconds(Runnable call) {
    long begun = System.nanoTime();
    for (int i = 0; i < MAX_WARM_UP_CALLS && System.nanoTime() - begun < MAX_WARM_UP_NANOS; i++) {
      call.run();
    }
    List<Double> seconds = new ArrayList<>();
    for (int i = 0; i < CALLS; i++) {
      long start = System.nanoTime();
      call.run();
      seconds.add((System.nanoTime() - start) / 1e9);
    }
    return Estimate.of(seconds).median();
  }

  private static String key(Gauges.Microbenchmark probe) {
    return switch (probe) {
      case COPY -> Machine.Device.COPY;
      case UPLOAD -> Machine.Device.UPLOAD;
      case DOWNLOAD -> Machine.Device.DOWNLOAD;
      case LAUNCH -> Machine.Device.LAUNCH;
      case MULTIPLY -> Machine.Device.MULTIPLY;
      case TENSOR -> Machine.Device.TENSOR;
    };
  }
}
