package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.rows.RowSource;

/** The passes of distributed density peaks, from visiting points to one block of points. */
public final class CpuBlockEngine implements BlockEngine {
  private final Workers workers;

  private final DirectPairs pairs;

  public CpuBlockEngine(Workers workers, RowSource block) {
    this.workers = workers;

    pairs =
        DirectPairs.of(
            workers, PointPreparation.of(workers, block, Metric.L2, "data"), block.dim());
  }

  @Override
  public long[] histogram(PairPass pass, RowSource visitors) {
    return visit(new PairPassTask.Histogram(pass), visitors).counts();
  }

  @Override
  public double[] densities(PairPass pass, RowSource visitors) {
    double[] sums = new double[visitors.count()];
    visit(
        new PairPassTask.Densities(pass, pairs.metric(), (visitor, sum) -> sums[visitor] = sum),
        visitors);
    return sums;
  }

  @Override
  public long[] links(RowSource visitors, int[] denser) {
    return visit(
            new PairPassTask.Links(
                denser, RowOrder.identity(workers, pairs.size()), pairs.metric()),
            visitors)
        .links;
  }

  @Override
  public float[] borders(
      PairPass pass, int[] labels, float[] rho, RowSource visitors, int[] visitorLabels) {
    float[] densest = new float[visitors.count()];
    visit(
        new PairPassTask.Borders(
            pass,
            visitorLabels,
            labels,
            rho,
            (visitor, outside) -> densest[visitor] = (float) outside),
        visitors);
    return densest;
  }

  private <T extends PairPassTask> T visit(T task, RowSource visitors) {
    pairs.visit(task, PointPreparation.of(workers, visitors, Metric.L2, "visitors"));
    return task;
  }
}
