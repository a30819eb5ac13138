package dev.nearbench.bench.internal.workload;

import dev.nearbench.reports.internal.model.Span;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Adds up the time of each phase of one call. */
public final class Stopwatch {
  private final Map<String, Double> phasesMs = new LinkedHashMap<>();

  /** Does some work, and counts its time towards a phase. */
  public <T> T time(String phase, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    phasesMs.merge(phase, (System.nanoTime() - start) / 1e6, Double::sum);
    return result;
  }

  /** Returns the milliseconds of each phase, and their total. */
  public Map<String, Double> phasesMs() {
    Map<String, Double> all = new LinkedHashMap<>(phasesMs);
    all.putIfAbsent(Span.TOTAL, phasesMs.values().stream().mapToDouble(Double::doubleValue).sum());
    return all;
  }
}
