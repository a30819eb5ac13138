package dev.nearbench.internal.knn;

import java.util.stream.IntStream;

/**
 * The share of the true neighbours that a search found, over a sample of queries.
 *
 * @param error the standard error of the mean
 */
public record Recall(double mean, double error) {
  /** Summarises how many of its k true neighbours each query found. */
  public static Recall of(int[] hits, int k) {
    double mean = IntStream.of(hits).average().orElse(k);
    double variance =
        IntStream.of(hits).mapToDouble(count -> (count - mean) * (count - mean)).sum()
            / Math.max(1, hits.length - 1);
    return new Recall(mean / k, Math.sqrt(variance / Math.max(1, hits.length)) / k);
  }

  /** Leaves a standard error to spare, so that other queries seldom fall short of the target. */
  boolean reaches(double target) {
    return mean - error >= target;
  }
}
