package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.knn.Tiles;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A {@link PairPass} with its inputs and outputs. Each point whose result is wanted, a visitor,
 * gets an {@link Accumulator} that reduces its scores to all the points. Several threads may
 * accumulate different visitors at once.
 */
abstract class PairPassTask {
  static final DensityLoops LOOPS = Tiles.simd() ? VectorDensityLoops.create() : new DensityLoops();

  final PairPass pass;

  PairPassTask(PairPass pass) {
    this.pass = pass;
  }

  abstract Accumulator accumulator(int visitor);

  /**
   * Returns the bits of a score below which all scores contribute the same, so that a tree may add
   * a whole subtree by its size.
   */
  int uniformBelow() {
    return 0;
  }

  /** Receives each visitor's result. */
  @FunctionalInterface
  interface ResultSink {
    void put(int visitor, double result);
  }

  /** Counts the scores in bins. */
  static final class Histogram extends PairPassTask {
    private final Map<Thread, long[]> counts = new ConcurrentHashMap<>();

    Histogram(PairPass pass) {
      super(pass);
    }

    long[] counts() {
      return IntStream.rangeClosed(0, PairPass.BINS)
          .mapToLong(bin -> counts.values().stream().mapToLong(bins -> bins[bin]).sum())
          .toArray();
    }

    @Override
    int uniformBelow() {
      return pass.low();
    }

    @Override
    Accumulator accumulator(int visitor) {
      long[] bins =
          counts.computeIfAbsent(Thread.currentThread(), thread -> new long[1 + PairPass.BINS]);
      int low = pass.low();
      return new Accumulator() {
        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          bins[0] += LOOPS.countBelow(scores, from, end, low);
          for (int at = LOOPS.nextWithin(scores, from, end, low, pass.limit());
              at < end;
              at = LOOPS.nextWithin(scores, at + 1, end, low, pass.limit())) {
            addRepeated(scores[at], 1);
          }
        }

        @Override
        public void addRepeated(float score, int count) {
          int bits = Float.floatToRawIntBits(score);
          if (bits <= pass.limit()) {
            bins[bits < low ? 0 : 1 + ((bits - low) >> pass.shift())] += count;
          }
        }

        @Override
        public void end() {}
      };
    }
  }

  /**
   * Sums the density kernel. A point's pair with itself is included, so that equal points add the
   * same terms and get the same sum.
   */
  static final class Densities extends PairPassTask {
    private final ResultSink sums;
    private final boolean counting;
    private final boolean given;
    private final boolean onSphere;

    Densities(PairPass pass, Metric metric, ResultSink sums) {
      super(pass);
      this.sums = sums;
      counting = pass.step() == PairPass.Step.COUNT;
      given = metric.equals(PairScores.GIVEN);
      onSphere = pass.step() == PairPass.Step.ARC_GAUSSIAN;
    }

    @Override
    int uniformBelow() {
      return counting ? pass.limit() + 1 : 0;
    }

    @Override
    Accumulator accumulator(int visitor) {
      return new Accumulator() {
        private double sum;

        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          if (counting) {
            sum += LOOPS.countBelow(scores, from, end, uniformBelow());
          } else {
            for (int at = from; onSphere && at < end; at++) {
              scores[at] = DensityLoops.squaredArc(scores[at], pass.diameter());
            }
            LOOPS.gaussians(scores, from, end, pass, given);
            sum += LOOPS.sum(scores, from, end);
          }
        }

        @Override
        public void addRepeated(float score, int count) {
          float squared = onSphere ? DensityLoops.squaredArc(score, pass.diameter()) : score;
          sum += (double) count * (counting ? 1 : DensityLoops.gaussian(squared, pass, given));
        }

        @Override
        public void end() {
          sums.put(visitor, sum);
        }
      };
    }
  }

  /** Finds each visitor's nearest denser point, as a {@link ScoredId} of distance and rank. */
  static final class Links extends PairPassTask {
    final int[] visitorRanks;
    final int[] ranks;
    final long[] links;
    private final Metric metric;

    Links(int[] visitorRanks, int[] ranks, Metric metric) {
      super(PairPass.NEAREST);
      this.visitorRanks = visitorRanks;
      this.ranks = ranks;
      this.metric = metric;
      links = new long[visitorRanks.length];
    }

    @Override
    Accumulator accumulator(int visitor) {
      return new Accumulator() {
        private long link = ScoredId.FAR;
        private int maxScoreBits = pass.limit();

        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          for (int at = LOOPS.nextWithin(scores, from, end, 0, maxScoreBits);
              at < end;
              at = LOOPS.nextWithin(scores, at + 1, end, 0, maxScoreBits)) {
            int rank = ranks[ids[firstId + at - from]];
            if (rank < visitorRanks[visitor]) {
              link =
                  Math.min(
                      link,
                      ScoredId.of(ScoredId.distance(ScoredId.of(scores[at], 0), metric), rank));
              maxScoreBits =
                  Math.min(maxScoreBits, Float.floatToRawIntBits(scores[at] * PairPass.ROOT_TIES));
            }
          }
        }

        @Override
        public void end() {
          links[visitor] = link;
        }
      };
    }
  }

  /** Finds each visitor's largest rho across a border or a saddle, or -1. */
  static final class Borders extends PairPassTask {
    final int[] visitorLabels;
    final int[] labels;
    private final float[] rho;
    private final ResultSink densest;

    Borders(PairPass pass, int[] visitorLabels, int[] labels, float[] rho, ResultSink densest) {
      super(pass);
      this.visitorLabels = visitorLabels;
      this.labels = labels;
      this.rho = rho;
      this.densest = densest;
    }

    @Override
    Accumulator accumulator(int visitor) {
      return new Accumulator() {
        private float maxRho = -1;

        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          for (int at = LOOPS.nextWithin(scores, from, end, 0, pass.limit());
              at < end;
              at = LOOPS.nextWithin(scores, at + 1, end, 0, pass.limit())) {
            int other = ids[firstId + at - from];
            if (pass.crosses(visitorLabels[visitor], labels[other])) {
              maxRho = Math.max(maxRho, rho[other]);
            }
          }
        }

        @Override
        public void end() {
          densest.put(visitor, maxRho);
        }
      };
    }
  }

  /** Reduces one visitor's scores to its result. */
  interface Accumulator {
    /**
     * Adds {@code scores[from..end)}, and may overwrite them. They belong to the points whose ids
     * start at {@code ids[firstId]}.
     */
    void add(float[] scores, int from, int end, int[] ids, int firstId);

    /** Adds {@code count} pairs with one score. Only passes that need no ids support it. */
    default void addRepeated(float score, int count) {
      throw new UnsupportedOperationException();
    }

    /** Stores the visitor's result. */
    void end();
  }
}
