package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;

/** A way to sweep over all pairs of the points. */
public abstract class AllPairs implements PairScores {
  protected final Workers workers;

  AllPairs(Workers workers) {
    this.workers = workers;
  }

  abstract void runPass(PairPassTask task);

  @Override
  public final long[] histogram(PairPass pass) {
    PairPassTask.Histogram task = new PairPassTask.Histogram(pass);
    runPass(task);
    return task.counts();
  }

  /** The pairs of points that have coordinates. */
  abstract static class OfPoints extends AllPairs {
    protected final float[] points;
    protected final int dim;

    OfPoints(Workers workers, float[] points, int dim) {
      super(workers);
      this.points = points;
      this.dim = dim;
    }

    @Override
    public int size() {
      return points.length / dim;
    }

    @Override
    public Metric metric() {
      return Metric.L2;
    }

    @Override
    public float[] scores(int[] pairs) {
      float[] scores = new float[pairs.length / 2];
      for (int i = 0; i < scores.length; i++) {
        for (int axis = 0; axis < dim; axis++) {
          float gap = points[pairs[2 * i] * dim + axis] - points[pairs[2 * i + 1] * dim + axis];
          scores[i] = Math.fma(gap, gap, scores[i]);
        }
      }
      return scores;
    }
  }
}
