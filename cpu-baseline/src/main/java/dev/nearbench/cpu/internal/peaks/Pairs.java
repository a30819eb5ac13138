package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;

/** A way to sweep over all pairs of the points. */
public abstract class Pairs implements PairScores {
  protected final Workers workers;

  Pairs(Workers workers) {
    this.workers = workers;
  }

  abstract void sweep(Task task);

  @Override
  public final long[] histogram(PairPass pass) {
    Task.Histogram task = new Task.Histogram(pass);
    sweep(task);
    return task.counts();
  }
}
