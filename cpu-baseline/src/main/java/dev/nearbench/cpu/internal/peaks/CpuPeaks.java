package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.AutomaticCentres;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.LabelledClusters;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.Arrays;
import java.util.List;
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

  /** Fills {@code labels} and returns the centres, ascending. */
  private int[] label(Centres rule, int[] labels) {
    int[] centres = centres(rule);
    CentreRules.checkFound(rule, centres.length);
    propagate(centres, labels);
    return centres;
  }

  private int[] centres(Centres rule) {
    if (rule instanceof Centres.Above above) {
      return IntStream.range(0, size())
          .filter(id -> rho[id] > above.minRho() && delta[id] > above.minDelta())
          .toArray();
    }
    if (rule instanceof Centres.Count count) {
      return topByRhoDelta(count.clusters()).sorted().toArray();
    }
    return Arrays.stream(AutomaticCentres.choose(new Trials(), size(), cutoff))
        .mapToInt(Math::toIntExact)
        .toArray();
  }

  /** The densest point is always a centre, so labels propagate in order of falling density. */
  private void propagate(int[] centres, int[] labels) {
    Arrays.fill(labels, -1);
    for (int cluster = 0; cluster < centres.length; cluster++) {
      labels[centres[cluster]] = cluster;
    }
    for (int id : order) {
      if (labels[id] < 0) {
        labels[id] = labels[neighbours[id]];
      }
    }
  }

  private IntStream topByRhoDelta(int count) {
    int[] ranked = order.clone();
    RowOrder.byLongs(
        workers,
        ranked,
        rank -> ~Double.doubleToRawLongBits((double) rho[order[rank]] * delta[order[rank]]));
    return Arrays.stream(ranked, 0, count);
  }

  /** Returns each cluster's largest mean rho over the pairs that a border or saddle pass finds. */
  private double[] borders(PairPass pass, int[] labels, int clusters) {
    // The sums of rho, as double bits.
    AtomicLongArray sums = new AtomicLongArray(clusters);
    pairs.runPass(
        new PairPassTask.Borders(
            pass,
            labels,
            labels,
            rho,
            (visitor, outside) -> {
              if (outside >= 0) {
                sums.accumulateAndGet(
                    labels[visitor], Double.doubleToLongBits(rho[visitor] + outside), Math::max);
              }
            }));
    return IntStream.range(0, clusters)
        .mapToDouble(cluster -> Double.longBitsToDouble(sums.get(cluster)) / 2)
        .toArray();
  }

  private IntPredicate halo(int[] labels, int clusters) {
    double[] borders = borders(PairPass.border(cutoff, pairs.metric()), labels, clusters);
    int[] flags = RowOrder.tabulate(workers, size(), id -> rho[id] < borders[labels[id]] ? 1 : 0);
    return id -> flags[id] == 1;
  }

  /** The trial clusterings from which centres are chosen automatically. */
  private final class Trials implements AutomaticCentres.Graph {
    @Override
    public List<AutomaticCentres.Candidate> largestProducts(int count) {
      return topByRhoDelta(count)
          .mapToObj(id -> new AutomaticCentres.Candidate(id, rho[id], delta[id]))
          .toList();
    }

    @Override
    public double[] saddles(long[] centres) {
      int[] labels = new int[size()];
      propagate(Arrays.stream(centres).mapToInt(Math::toIntExact).toArray(), labels);
      return borders(PairPass.saddle(cutoff, pairs.metric()), labels, centres.length);
    }
  }
}
