package dev.nearbench.bench.internal.meter;

import dev.nearbench.internal.backend.Gauges;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** A card's power, clock and throttling while it repeats a call. */
public final class Power {
  /** Long enough for three steps of the energy counter. */
  private static final long WINDOW_NANOS = 400_000_000;

  private static final long POLL_MILLIS = 10;

  private Power() {}

  /**
   * Returns measures by the names in {@link CellResult}, or none where there are no sensors.
   *
   * @param call does the work once, and returns the milliseconds that count
   */
  public static Map<String, Double> measure(Gauges gauges, DoubleSupplier call) {
    return gauges
        .pciAddress()
        .flatMap(Nvml::open)
        .map(sensors -> measure(sensors, call))
        .orElse(Map.of());
  }

  private static Map<String, Double> measure(Nvml sensors, DoubleSupplier call) {
    List<Nvml.Reading> readings = new CopyOnWriteArrayList<>();
    List<Double> callsMs = new ArrayList<>();
    ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> unused =
          poller.scheduleWithFixedDelay(
              () -> readings.add(sensors.read()), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
      for (long start = System.nanoTime(); System.nanoTime() - start < WINDOW_NANOS; ) {
        callsMs.add(call.getAsDouble());
      }
    } finally {
      poller.shutdownNow();
    }
    return summarise(List.copyOf(readings), Estimate.of(callsMs).median());
  }

  /** The power is taken between steps of the counter, so that no part of a step is missed. */
  static Map<String, Double> summarise(List<Nvml.Reading> readings, double callMs) {
    Map<String, Double> measures = new TreeMap<>();
    List<Nvml.Reading> steps =
        IntStream.range(1, readings.size())
            .filter(i -> readings.get(i).millijoules() != readings.get(i - 1).millijoules())
            .mapToObj(readings::get)
            .toList();
    if (steps.size() > 1) {
      Nvml.Reading first = steps.get(0);
      Nvml.Reading last = steps.get(steps.size() - 1);
      double watts =
          1e6 * (last.millijoules() - first.millijoules()) / (last.nanos() - first.nanos());
      measures.put(CellResult.ENERGY, watts * callMs / 1e3);
    }
    readings.stream()
        .mapToLong(Nvml.Reading::megahertz)
        .filter(clock -> clock > 0)
        .min()
        .ifPresent(
            clock -> {
              measures.put(CellResult.CLOCK, (double) clock);
              measures.put(
                  CellResult.THROTTLED,
                  (double) readings.stream().filter(Nvml.Reading::throttled).count()
                      / readings.size());
            });
    return measures;
  }
}
