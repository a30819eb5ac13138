package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.LabelledClusters;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The decision graph, and the clusters that follow from it. */
public final class CpuPeaks implements PeaksEngine {
  private final Workers workers;
  private final Pairs pairs;
  private final float cutoff;
  private final float[] rho;
  private final float[] delta;
  private final int[] neighbours;

  /** The ids in order of falling density. A point's place here is its rank. */
  private final int[] order;

  public CpuPeaks(Pairs pairs, Density density) {
    this.pairs = pairs;
    workers = pairs.workers;
    cutoff = workers.phaseOf(PeaksPhases.CUTOFF, () -> CutoffRule.resolve(density, pairs));
    rho = new float[pairs.size()];
    workers.phase(PeaksPhases.DENSITY, () -> sumDensities(density.kernel()));
    delta = new float[rho.length];
    neighbours = new int[rho.length];
    order = RowOrder.identity(workers, rho.length);
    workers.phase(PeaksPhases.DELTA, this::linkToDenser);
  }

  @Override
  public int size() {
    return rho.length;
  }

  @Override
  public float cutoff() {
    return cutoff;
  }

  @Override
  public float[] rho() {
    return rho.clone();
  }

  @Override
  public float[] delta() {
    return delta.clone();
  }

  @Override
  public int[] denserNeighbors() {
    return neighbours.clone();
  }

  @Override
  public PendingResult<Clusters> cluster(Centres rule) {
    int[] labels = new int[size()];
    int[] centres = workers.phaseOf(PeaksPhases.LABELS, () -> label(rule, labels));
    return PendingResult.of(
        new LabelledClusters(
            centres,
            labels,
            centres.length == 1
                ? id -> false
                : workers.phaseOf(PeaksPhases.HALO, () -> halo(labels, centres.length))));
  }

  @Override
  public void release() {
    // The garbage collector frees the arrays.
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
    int densest = order[0];
    task.links[densest] = 0;
    workers.forRanges(
        size(),
        1,
        (first, end) -> {
          for (int id = first; id < end; id++) {
            delta[id] = ScoredId.score(task.links[id]);
            neighbours[id] = order[ScoredId.id(task.links[id])];
          }
        });
    delta[densest] = ScoredId.score(Arrays.stream(task.links).max().orElseThrow());
    neighbours[densest] = -1;
  }

  /**
   * Fills {@code labels} and returns the centres, ascending. The densest point is always a centre,
   * so labels propagate in order of falling density.
   */
  private int[] label(Centres rule, int[] labels) {
    int[] centres =
        rule instanceof Centres.Above above
            ? IntStream.range(0, size())
                .filter(id -> rho[id] > above.minRho() && delta[id] > above.minDelta())
                .toArray()
            : topByRhoDelta(rule);
    CentreRules.checkFound(rule, centres.length);
    Arrays.fill(labels, -1);
    for (int cluster = 0; cluster < centres.length; cluster++) {
      labels[centres[cluster]] = cluster;
    }
    for (int id : order) {
      if (labels[id] < 0) {
        labels[id] = labels[neighbours[id]];
      }
    }
    return centres;
  }

  private int[] topByRhoDelta(Centres rule) {
    int[] ranked = order.clone();
    RowOrder.byLongs(
        workers,
        ranked,
        rank -> ~Double.doubleToRawLongBits((double) rho[order[rank]] * delta[order[rank]]));
    int count =
        CentreRules.count(
            rule,
            size(),
            wanted -> {
              float[] products = new float[wanted];
              for (int i = 0; i < wanted; i++) {
                products[i] = rho[ranked[i]] * delta[ranked[i]];
              }
              return products;
            });
    return Arrays.stream(ranked, 0, count).sorted().toArray();
  }

  private IntPredicate halo(int[] labels, int clusters) {
    // For each cluster, twice its border density as double bits: the largest sum of rho over the
    // pairs within dc that cross its border.
    AtomicLongArray sums = new AtomicLongArray(clusters);
    pairs.runPass(
        new PairPassTask.Borders(
            PairPass.border(cutoff, pairs.metric()),
            labels,
            labels,
            rho,
            (visitor, outside) -> {
              if (outside >= 0) {
                sums.accumulateAndGet(
                    labels[visitor], Double.doubleToLongBits(rho[visitor] + outside), Math::max);
              }
            }));
    int[] flags =
        RowOrder.tabulate(
            workers,
            size(),
            id -> 2.0 * rho[id] < Double.longBitsToDouble(sums.get(labels[id])) ? 1 : 0);
    return id -> flags[id] == 1;
  }
}
