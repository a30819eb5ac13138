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
 *
 * <p>Copies of one row, such as a code for missing values, could fill the 2% and leave the other
 * points with no neighbours. So dc also holds at least 1% of the pairs of distinct points.
 */
public final class CutoffRule {
  private static final int PERCENT = 2;
  private static final int SAMPLES = 8192;
  private static final int ROUGH_SAMPLES = 4096;

  /** Four standard deviations of the sampled pairs that fall within dc. */
  private static final int MARGIN = 50;

  /**
   * Equal points matter once they are 1% of the pairs. The chance that no more than this many of
   * the sampled pairs are then equal is below 1e-24, so the pass that counts them is skipped.
   */
  private static final int FEW_EQUAL = 8;

  private static final int MAX_SCORE_BITS = PairPass.NEAREST.limit();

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
    float[] sample = pairs.scores(new SplittableRandom(n).ints(2 * SAMPLES, 0, (int) n).toArray());
    Arrays.sort(sample);
    long all = n * (n - 1) / 2;
    long equal = sample[FEW_EQUAL] > 0 ? 0 : (pairs.histogram(PairPass.histogram(0, 0))[1] - n) / 2;
    if (equal == all) {
      throw new IllegalArgumentException(
          (n == 1 ? "there is only one point" : "all " + n + " points are equal")
              + ", so the 2% rule finds no distance; give a cutoff");
    }
    long rank = Math.max(percent(all, PERCENT), equal + percent(all - equal, PERCENT / 2));
    // A pass counts each pair twice, and each point with itself.
    long position = Math.min(n * n, n + 2 * rank);
    int expected = (int) ((double) position / n / n * (SAMPLES - 1));
    int score =
        select(
            pairs,
            position,
            Float.floatToIntBits(sample[Math.max(0, expected - MARGIN)]),
            Float.floatToIntBits(sample[Math.min(SAMPLES - 1, expected + MARGIN)]));
    return ScoredId.distance(ScoredId.of(Float.intBitsToFloat(score), 0), pairs.metric());
  }

  /** Returns a share of some pairs, rounded to the nearest, and at least 1. */
  private static long percent(long pairs, int percent) {
    return Math.max(1, (pairs + 50 / percent) / (100 / percent));
  }

  /**
   * Returns the bits of the score at a sorted position from 1. It looks between low and high first.
   */
  private static int select(PairScores pairs, long position, int low, int high) {
    return select(pairs, position, low, high, 0, MAX_SCORE_BITS);
  }

  /**
   * Does so where earlier passes have put the score between a floor and a ceiling. Passes over
   * float64 points may round them about different origins, and so disagree on a score at the edge
   * of a bin. That edge is then the answer.
   */
  private static int select(
      PairScores pairs, long position, int low, int high, int floor, int ceiling) {
    PairPass pass = PairPass.histogram(low, high);
    long[] counts = pairs.histogram(pass);
    long within = counts[0];
    if (position <= within) {
      return low == floor ? low : select(pairs, position, floor, low - 1, floor, low - 1);
    }
    for (int bin = 0; bin < PairPass.BINS; bin++) {
      within += counts[1 + bin];
      if (position <= within) {
        int first = low + (bin << pass.shift());
        int last = first + Math.min(high - first, (1 << pass.shift()) - 1);
        return pass.shift() == 0 ? first : select(pairs, position, first, last, first, last);
      }
    }
    return high == ceiling ? high : select(pairs, position, high + 1, ceiling, high + 1, ceiling);
  }
}
