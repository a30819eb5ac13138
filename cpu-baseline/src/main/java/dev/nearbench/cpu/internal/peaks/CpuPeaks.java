package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.HostPeaks;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The decision graph of float32 points or given distances, from passes on the CPU. */
public final class CpuPeaks extends HostPeaks {
  private final Pairs pairs;

  public CpuPeaks(Pairs pairs, Density density) {
    super(
        pairs.workers,
        pairs.size(),
        pairs.workers.phaseOf(PeaksPhases.CUTOFF, () -> CutoffRule.resolve(density, pairs)));
    this.pairs = pairs;
    workers.phase(PeaksPhases.DENSITY, () -> sumDensities(density.kernel()));
    Arrays.setAll(order, id -> id);
    workers.phase(PeaksPhases.DELTA, this::linkToDenser);
  }

  @Override
  protected void runBorders(
      BiFunction<Float, Metric, PairPass> pass, int[] labels, BorderSink sink) {
    pairs.runPass(
        new PairPassTask.Borders(
            pass.apply(cutoff, pairs.metric()), labels, labels, rho, sink::put));
  }

  private void sumDensities(Density.Kernel kernel) {
    pairs.runPass(
        new PairPassTask.Densities(
            PairPass.density(kernel, cutoff, pairs.metric(), size()),
            pairs.metric(),
            (visitor, sum) -> rho[visitor] = (float) Math.max(0, sum - 1)));
  }

  private void linkToDenser() {
    RowOrder.byInts(workers, order, id -> ~Float.floatToRawIntBits(rho[id]));
    int[] ranks = RowOrder.inverse(workers, order);
    PairPassTask.Links task = new PairPassTask.Links(ranks, ranks, pairs.metric());
    pairs.runPass(task);
    link(task.links);
  }

  @Override
  protected IntStream topByRhoDelta(int count) {
    int[] ranked = order.clone();
    RowOrder.byLongs(
        workers,
        ranked,
        rank -> ~Double.doubleToRawLongBits((double) rho[order[rank]] * delta[order[rank]]));
    return Arrays.stream(ranked, 0, count);
  }
}
