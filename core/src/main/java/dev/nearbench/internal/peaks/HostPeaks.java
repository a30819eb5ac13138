package dev.nearbench.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Metric;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A decision graph on the Java heap, and the clusters that follow from it. A subclass fills the
 * graph.
 */
public abstract class HostPeaks implements PeaksEngine {
  protected final Workers workers;
  protected final float cutoff;
  protected final float[] rho;
  protected final float[] delta;
  protected final int[] neighbours;

  /** The ids in order of falling density. A point's place here is its rank. */
  protected final int[] order;

  /** Takes the result of a border or saddle pass for a point. It is called from several threads. */
  @FunctionalInterface
  protected interface BorderSink {
    /** {@code outside} is the largest rho across the border, or -1. */
    void put(int id, double outside);
  }

  protected HostPeaks(Workers workers, int size, float cutoff) {
    this.workers = workers;
    this.cutoff = cutoff;
    rho = new float[size];
    delta = new float[size];
    neighbours = new int[size];
    order = new int[size];
  }

  /** Returns the points with the largest rho * delta, descending, the denser first among equals. */
  protected abstract IntStream topByRhoDelta(int count);

  /** Runs the pass that a function makes of dc and the metric of the scores. */
  protected abstract void runBorders(
      BiFunction<Float, Metric, PairPass> pass, int[] labels, BorderSink sink);

  /**
   * Fills delta and the denser neighbours.
   *
   * @param links for each id, a {@link ScoredId} of its delta and its neighbour's rank
   */
  protected final void link(long[] links) {
    int densest = order[0];
    links[densest] = 0;
    workers.forRanges(
        size(),
        1,
        (first, end) -> {
          for (int id = first; id < end; id++) {
            delta[id] = ScoredId.score(links[id]);
            neighbours[id] = order[ScoredId.id(links[id])];
          }
        });
    delta[densest] = ScoredId.score(Arrays.stream(links).max().orElseThrow());
    neighbours[densest] = -1;
  }

  @Override
  public final int size() {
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

  /** Returns each cluster's largest mean rho over the pairs that a border or saddle pass finds. */
  private double[] borders(BiFunction<Float, Metric, PairPass> pass, int[] labels, int clusters) {
    // The sums of rho, as double bits.
    AtomicLongArray sums = new AtomicLongArray(clusters);
    runBorders(
        pass,
        labels,
        (visitor, outside) -> {
          if (outside >= 0) {
            sums.accumulateAndGet(
                labels[visitor], Double.doubleToLongBits(rho[visitor] + outside), Math::max);
          }
        });
    return IntStream.range(0, clusters)
        .mapToDouble(cluster -> Double.longBitsToDouble(sums.get(cluster)) / 2)
        .toArray();
  }

  private IntPredicate halo(int[] labels, int clusters) {
    double[] borders = borders(PairPass::border, labels, clusters);
    boolean[] flags = new boolean[size()];
    workers.forRanges(
        size(),
        1,
        (first, end) -> {
          for (int id = first; id < end; id++) {
            flags[id] = rho[id] < borders[labels[id]];
          }
        });
    return id -> flags[id];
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
      return borders(PairPass::saddle, labels, centres.length);
    }
  }
}
