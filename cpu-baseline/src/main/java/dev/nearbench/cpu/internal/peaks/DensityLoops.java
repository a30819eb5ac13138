package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.internal.peaks.PairPass;

/**
 * The inner loops of density peaks over an array of scores, in plain Java. {@link
 * VectorDensityLoops} overrides them with SIMD. Scores are not negative, so they are compared by
 * their bits.
 */
class DensityLoops {

  /** Returns how many scores have bits below a bound. */
  int countBelow(float[] scores, int from, int end, int bound) {
    int count = 0;
    for (int at = from; at < end; at++) {
      count += (Float.floatToRawIntBits(scores[at]) - bound) >>> 31;
    }
    return count;
  }

  /** Returns the first index from {@code from} whose bits are within a range, or {@code end}. */
  int nextWithin(float[] scores, int from, int end, int low, int high) {
    int at = from;
    while (at < end
        && ((Float.floatToRawIntBits(scores[at]) - low)
                | (high - Float.floatToRawIntBits(scores[at])))
            < 0) {
      at++;
    }
    return at;
  }

  /**
   * Replaces scores by their Gaussian terms. It may write past {@code end}, up to a whole vector.
   *
   * @param given whether the scores are given distances, and not squared ones
   */
  void gaussians(float[] scores, int from, int end, PairPass pass, boolean given) {
    for (int at = from; at < end; at++) {
      scores[at] = gaussian(scores[at], pass, given);
    }
  }

  static float gaussian(float score, PairPass pass, boolean given) {
    double scaled = (double) score * pass.scale();
    return Float.floatToRawIntBits(score) > pass.limit()
        ? 0
        : (float) Math.exp(-Math.log(2) * scaled * (given ? scaled : pass.scale()));
  }

  /**
   * Returns the sum of some terms, and overwrites them. Pairwise summation, by adding the upper
   * half to the lower repeatedly, keeps the error logarithmic in their number.
   */
  final float sum(float[] terms, int from, int end) {
    for (int left = end - from; left > 1; left -= left / 2) {
      add(terms, from, from + left - left / 2, left / 2);
    }
    return terms[from];
  }

  void add(float[] terms, int to, int from, int count) {
    for (int i = 0; i < count; i++) {
      terms[to + i] += terms[from + i];
    }
  }

  /** Returns the square of the arc over a chord whose square is given. */
  static float squaredArc(float squaredChord, float diameter) {
    float x = squaredChord / diameter / diameter;
    if (x > 0.25f) {
      double arc = diameter * Math.asin(Math.min(1, Math.sqrt(x)));
      return (float) (arc * arc);
    }
    // The series of asin(sqrt(x))^2 / x, which is many times quicker and within 1e-7 here.
    float tail = 1024f / 21021 + x * (256f / 6435 + x * (32768f / 984555));
    return squaredChord
        * (1
            + x
                * (1f / 3
                    + x
                        * (8f / 45
                            + x * (4f / 35 + x * (128f / 1575 + x * (128f / 2079 + x * tail))))));
  }
}
