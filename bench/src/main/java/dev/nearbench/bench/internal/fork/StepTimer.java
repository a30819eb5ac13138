package dev.nearbench.bench.internal.fork;

import dev.nearbench.PhaseListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds up the time of the phases that a backend marks. */
final class StepTimer implements PhaseListener {
  private final Map<String, Double> elapsedMs = new LinkedHashMap<>();
  private final Deque<Long> starts = new ArrayDeque<>();
  private double compileMs;

  @Override
  public void begin(String phase) {
    starts.push(System.nanoTime());
  }

  @Override
  public void end(String phase) {
    double ms = (System.nanoTime() - starts.pop()) / 1e6;
    elapsedMs.merge(phase, ms, Double::sum);
    compileMs += phase.equals(COMPILE) ? ms : 0;
  }

  /** Returns all the time that compiling has taken. */
  double compileMs() {
    return compileMs;
  }

  /** Returns the times so far, and starts again from nothing. */
  Map<String, Double> take() {
    Map<String, Double> taken = new LinkedHashMap<>(elapsedMs);
    elapsedMs.clear();
    return taken;
  }
}
