package dev.nearbench.bench.internal.workload;

import dev.nearbench.reports.internal.model.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Adds up the time of each phase of one call. */
public final class Stopwatch {
  private final Map<String, Double> phasesMs = new LinkedHashMap<>();
  private final List<Double> queriesMs = new ArrayList<>();
  private double totalMs;

  /** Returns a stopwatch that goes on from this one's times. */
  public Stopwatch copy() {
    Stopwatch copy = new Stopwatch();
    copy.phasesMs.putAll(phasesMs);
    copy.totalMs = totalMs;
    return copy;
  }

  /** Does some work, and counts its time towards a phase. */
  public <T> T time(String phase, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    add(phase, System.nanoTime() - start, 1);
    return result;
  }

  /** Does work that repeats a phase. The phase gets the mean time, and the total gets it all. */
  public void timeMean(String phase, int repeats, Runnable work) {
    long start = System.nanoTime();
    work.run();
    add(phase, System.nanoTime() - start, repeats);
  }

  /** Takes the time of work that another process has timed. */
  public void addMeasured(String phase, double millis) {
    add(phase, Math.round(millis * 1e6), 1);
  }

  /** Returns the milliseconds of each phase, and their total. */
  public Map<String, Double> phasesMs() {
    Map<String, Double> all = new LinkedHashMap<>(phasesMs);
    all.put(Span.TOTAL, totalMs);
    return all;
  }

  /** Returns each time that was added to the query phase: one for each batch of queries. */
  public List<Double> queriesMs() {
    return queriesMs;
  }

  public double totalMs() {
    return totalMs;
  }

  private void add(String phase, long nanos, int repeats) {
    phasesMs.merge(phase, nanos / 1e6 / repeats, Double::sum);
    totalMs += nanos / 1e6;
    if (phase.equals(Span.QUERY)) {
      queriesMs.add(nanos / 1e6);
    }
  }
}
