package dev.nearbench.internal.peaks;

import dev.nearbench.Density;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Finds dc by the 2% rule: an exact selection among all pair scores, by histograms of ever narrower
 * ranges. A sample of the pairs suggests the first range, so that two passes usually suffice and a
 * tree can skip most pairs. A bad sample costs only time, since the counts show when the answer
 * lies outside the range.
 */
public final class CutoffRule {
  private static final int PERCENT = 2;
  private static final int SAMPLES = 8192;
  private static final int ROUGH_SAMPLES = 4096;

  /** Four standard deviations of the sampled pairs that fall within dc. */
  private static final int MARGIN = 50;

  private static final int MAX_SCORE_BITS = PairPass.NEAREST.limit();

  /** A score's bits, and the number of ordered pairs with at most that score. */
  private record OrderStatistic(int score, long within) {}

  private CutoffRule() {}

  public static float resolve(Density density, PairScores pairs) {
    return density.cutoff().orElseGet(() -> find(pairs));
  }

  /** The score of two rows. */
  @FunctionalInterface
  public interface PairScore {
    double of(int one, int other);
  }

  /**
   * Estimates the score of dc from a sample of the pairs of distinct points. It is empty if every
   * sampled pair is of equal points.
   */
  public static OptionalDouble roughScore(int rows, long seed, PairScore score) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] scores =
        IntStream.range(0, ROUGH_SAMPLES)
            .mapToDouble(pair -> score.of(random.nextInt(rows), random.nextInt(rows)))
            .filter(each -> each > 0)
            .sorted()
            .toArray();
    return scores.length == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(scores[scores.length * PERCENT / 100]);
  }

  private static float find(PairScores pairs) {
    long n = pairs.size();
    long rank = Math.max(1, (n * (n - 1) / 2 + 50 / PERCENT) / (100 / PERCENT));
    float[] sample = pairs.scores(new SplittableRandom(n).ints(2 * SAMPLES, 0, (int) n).toArray());
    Arrays.sort(sample);
    // A pass counts each pair twice, and each point with itself.
    long position = Math.min(n * n, n + 2 * rank);
    int expected = (int) ((double) position / n / n * (SAMPLES - 1));
    OrderStatistic found =
        select(
            pairs,
            position,
            Float.floatToIntBits(sample[Math.max(0, expected - MARGIN)]),
            Float.floatToIntBits(sample[Math.min(SAMPLES - 1, expected + MARGIN)]));
    if (found.score() == 0 && found.within() == n * n) {
      throw new IllegalArgumentException(
          (n == 1 ? "there is only one point" : "all " + n + " points are equal")
              + ", so the 2% rule finds no distance; give a cutoff");
    }
    int score =
        found.score() > 0
            ? found.score()
            : select(pairs, found.within() + 1, 1, MAX_SCORE_BITS).score();
    return ScoredId.distance(ScoredId.of(Float.intBitsToFloat(score), 0), pairs.metric());
  }

  /** Returns the score at a sorted position from 1. It looks between low and high first. */
  private static OrderStatistic select(PairScores pairs, long position, int low, int high) {
    return select(pairs, position, low, high, 0, MAX_SCORE_BITS);
  }

  /**
   * Does so where earlier passes have put the score between a floor and a ceiling. Passes over
   * float64 points may round them about different origins, and so disagree on a score at the edge
   * of a bin. That edge is then the answer.
   */
  private static OrderStatistic select(
      PairScores pairs, long position, int low, int high, int floor, int ceiling) {
    PairPass pass = PairPass.histogram(low, high);
    long[] counts = pairs.histogram(pass);
    long within = counts[0];
    if (position <= within) {
      return low == floor
          ? new OrderStatistic(low, within)
          : select(pairs, position, floor, low - 1, floor, low - 1);
    }
    for (int bin = 0; bin < PairPass.BINS; bin++) {
      within += counts[1 + bin];
      if (position <= within) {
        int first = low + (bin << pass.shift());
        int last = first + Math.min(high - first, (1 << pass.shift()) - 1);
        return pass.shift() == 0
            ? new OrderStatistic(first, within)
            : select(pairs, position, first, last, first, last);
      }
    }
    return high == ceiling
        ? new OrderStatistic(high, within)
        : select(pairs, position, high + 1, ceiling, high + 1, ceiling);
  }
}
