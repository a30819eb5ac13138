package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.cpu.internal.points.Measurable;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.peaks.BlockSweeps;
import dev.nearbench.internal.peaks.Sweep;

/** Sweeps from visitors to a block, in Java. */
public final class CpuBlockSweeps implements BlockSweeps {
  private final Workers workers;
  private final Lifetime lifetime;
  private final DirectPairs pairs;

  public CpuBlockSweeps(Workers workers, Lifetime backend, Points block) {
    this.workers = workers;
    lifetime = backend.child("block");
    pairs = DirectPairs.of(workers, Measurable.of(workers, block, Metric.L2, "data"), block.dim());
  }

  @Override
  public long[] histogram(Sweep sweep, Points visitors) {
    return visit(new Task.Histogram(sweep), visitors).counts();
  }

  @Override
  public double[] densities(Sweep sweep, Points visitors) {
    double[] sums = new double[visitors.size()];
    visit(new Task.Densities(sweep, pairs.metric(), (own, sum) -> sums[own] = sum), visitors);
    return sums;
  }

  @Override
  public long[] links(Points visitors, int[] denser) {
    return visit(
            new Task.Links(denser, RowOrder.identity(workers, pairs.size()), pairs.metric()),
            visitors)
        .links;
  }

  @Override
  public float[] borders(
      Sweep sweep, int[] labels, float[] rho, Points visitors, int[] visitorLabels) {
    float[] densest = new float[visitors.size()];
    visit(
        new Task.Borders(
            sweep, visitorLabels, labels, rho, (own, outside) -> densest[own] = (float) outside),
        visitors);
    return densest;
  }

  @Override
  public void close() {
    lifetime.close(() -> {});
  }

  private <T extends Task> T visit(T task, Points visitors) {
    lifetime.run(() -> pairs.visit(task, Measurable.of(workers, visitors, Metric.L2, "visitors")));
    return task;
  }
}
