package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;

/** All ordered pairs of a set of points, and a strategy for running a pass over their scores. */
public abstract class Pairs implements PairScores {
  protected final Workers workers;

  Pairs(Workers workers) {
    this.workers = workers;
  }

  abstract void runPass(PairPassTask task);

  @Override
  public final long[] histogram(PairPass pass) {
    PairPassTask.Histogram task = new PairPassTask.Histogram(pass);
    runPass(task);
    return task.counts();
  }
}
