package dev.nearbench.gpu.internal.knn;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The filter's passes over the shuffled data, each several times longer than all before it.
 *
 * <p>A pass keeps the points that beat a score from the query's list so far. The k-th would be
 * safe, but after a fraction f of the data only about k f of the final neighbours have been seen,
 * so a lower rank almost surely serves and keeps far fewer. The search checks at the end whether it
 * did, and redoes any query where it did not.
 *
 * @param capacity the candidates that a query may have in one pass
 */
record PassPlan(List<Pass> passes, int capacity) {
  /** The first pass keeps all its points, so it is short. */
  private static final int FIRST_PASS = 32;

  /** Later passes end at multiples of this, which every tile's width divides. */
  private static final int ALIGNMENT = 128;

  /** The chance that a pass's rank is too low for a query, if the order is as good as random. */
  private static final double RISK = 1e-7;

  /** Room for ties and for the bound's slack. A query that overflows is left unanswered. */
  private static final int MIN_CAPACITY = 4096;

  /** The positions {@code first} to {@code end}, tested against the score at a 1-based rank. */
  record Pass(int first, int end, int rank) {}

  static PassPlan of(int n, int k, int queries) {
    // More passes keep fewer points in all, but each has a fixed cost that few queries cannot
    // repay.
    double growth = queries < 256 ? 24 : k <= 32 ? 7 : 5;
    int steps = (int) Math.ceil(Math.log((double) n / FIRST_PASS) / Math.log(growth));
    List<Pass> passes = new ArrayList<>();
    long maxKept = 0;
    for (int step = 0, first = 0; first < n; step++) {
      double reach =
          FIRST_PASS * Math.pow((double) n / FIRST_PASS, (double) step / Math.max(1, steps));
      int end =
          step >= steps
              ? n
              : step == 0
                  ? FIRST_PASS
                  : (int) Math.min(n, Math.max(1, Math.round(reach / ALIGNMENT)) * ALIGNMENT);
      int rank = first == 0 ? k : safeRank(k, (double) first / n);
      maxKept = Math.max(maxKept, first == 0 ? end : (long) rank * (end - first) / first);
      passes.add(new Pass(first, end, rank));
      first = end;
    }
    return new PassPlan(passes, (int) Math.min(n, MIN_CAPACITY + 3 * maxKept));
  }

  /**
   * Returns the smallest rank that, by a Chernoff bound, exceeds the number of the k neighbours in
   * this fraction of the data.
   */
  private static int safeRank(int k, double fraction) {
    double mean = k * fraction;
    int rank = (int) mean + 1;
    while (rank < k && rank - mean + rank * Math.log(mean / rank) > Math.log(RISK)) {
      rank++;
    }
    return rank;
  }

  /** Returns a step near n over the golden ratio that visits every row once. */
  static int shuffleStride(int n) {
    int stride = Math.max(1, (int) (n * 0.6180339887498949));
    while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(n)).equals(BigInteger.ONE)) {
      stride++;
    }
    return stride;
  }
}
