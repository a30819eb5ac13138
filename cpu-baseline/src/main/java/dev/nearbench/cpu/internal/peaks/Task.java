package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A sweep with its input and output. Several threads may tally different points at once. */
abstract class Task {
  static final Terms TERMS = Terms.Best.TERMS;

  final PairPass pass;

  Task(PairPass pass) {
    this.pass = pass;
  }

  abstract Tally tally(int own);

  /** Returns the bits of a score below which all count alike. */
  int alike() {
    return 0;
  }

  /** Takes each point's result. */
  @FunctionalInterface
  interface Results {
    void put(int own, double result);
  }

  /** Counts the scores in bins. */
  static final class Histogram extends Task {
    private final Map<Thread, long[]> counts = new ConcurrentHashMap<>();

    Histogram(PairPass pass) {
      super(pass);
    }

    long[] counts() {
      return IntStream.rangeClosed(0, PairPass.BINS)
          .mapToLong(bin -> counts.values().stream().mapToLong(own -> own[bin]).sum())
          .toArray();
    }

    @Override
    int alike() {
      return pass.low();
    }

    @Override
    Tally tally(int own) {
      long[] bins =
          counts.computeIfAbsent(Thread.currentThread(), thread -> new long[1 + PairPass.BINS]);
      int low = pass.low();
      return new Tally() {
        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          bins[0] += TERMS.countBelow(scores, from, end, low);
          for (int at = TERMS.nextWithin(scores, from, end, low, pass.limit());
              at < end;
              at = TERMS.nextWithin(scores, at + 1, end, low, pass.limit())) {
            addMany(scores[at], 1);
          }
        }

        @Override
        public void addMany(float score, int count) {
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

  /** Sums the kernel. A point's own term is added with the rest, so that equal points sum alike. */
  static final class Densities extends Task {
    private final Results sums;
    private final boolean counting;
    private final boolean given;

    Densities(PairPass pass, Metric metric, Results sums) {
      super(pass);
      this.sums = sums;
      counting = pass.step() == PairPass.Step.COUNT;
      given = metric.equals(PairScores.GIVEN);
    }

    @Override
    int alike() {
      return counting ? pass.limit() + 1 : 0;
    }

    @Override
    Tally tally(int own) {
      return new Tally() {
        private double sum;

        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          if (counting) {
            sum += TERMS.countBelow(scores, from, end, alike());
          } else {
            TERMS.gaussians(scores, from, end, pass, given);
            sum += TERMS.sum(scores, from, end);
          }
        }

        @Override
        public void addMany(float score, int count) {
          sum += (double) count * (counting ? 1 : Terms.gaussian(score, pass, given));
        }

        @Override
        public void end() {
          sums.put(own, sum);
        }
      };
    }
  }

  /** Finds each point's link: the least key of a distance and a rank below its own. */
  static final class Links extends Task {
    final int[] ownRanks;
    final int[] ranks;
    final long[] links;
    private final Metric metric;

    Links(int[] ownRanks, int[] ranks, Metric metric) {
      super(PairPass.NEAREST);
      this.ownRanks = ownRanks;
      this.ranks = ranks;
      this.metric = metric;
      links = new long[ownRanks.length];
    }

    @Override
    Tally tally(int own) {
      return new Tally() {
        private long link = ScoredId.FAR;
        private int reach = pass.limit();

        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          for (int at = TERMS.nextWithin(scores, from, end, 0, reach);
              at < end;
              at = TERMS.nextWithin(scores, at + 1, end, 0, reach)) {
            int rank = ranks[ids[firstId + at - from]];
            if (rank < ownRanks[own]) {
              link =
                  Math.min(
                      link,
                      ScoredId.of(ScoredId.distance(ScoredId.of(scores[at], 0), metric), rank));
              reach = Math.min(reach, Float.floatToRawIntBits(scores[at] * PairPass.ROOT_TIES));
            }
          }
        }

        @Override
        public void end() {
          links[own] = link;
        }
      };
    }
  }

  /** Finds the greatest rho in reach of each point and in another cluster, or -1. */
  static final class Borders extends Task {
    final int[] ownLabels;
    final int[] labels;
    private final float[] rho;
    private final Results densest;

    Borders(PairPass pass, int[] ownLabels, int[] labels, float[] rho, Results densest) {
      super(pass);
      this.ownLabels = ownLabels;
      this.labels = labels;
      this.rho = rho;
      this.densest = densest;
    }

    @Override
    Tally tally(int own) {
      return new Tally() {
        private float greatest = -1;

        @Override
        public void add(float[] scores, int from, int end, int[] ids, int firstId) {
          for (int at = TERMS.nextWithin(scores, from, end, 0, pass.limit());
              at < end;
              at = TERMS.nextWithin(scores, at + 1, end, 0, pass.limit())) {
            int other = ids[firstId + at - from];
            if (labels[other] != ownLabels[own]) {
              greatest = Math.max(greatest, rho[other]);
            }
          }
        }

        @Override
        public void end() {
          densest.put(own, greatest);
        }
      };
    }
  }
}
