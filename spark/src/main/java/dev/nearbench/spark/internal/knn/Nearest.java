package dev.nearbench.spark.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.Parcel;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The k least (score, id) that each query of a block has met. A free place has an infinite score.
 *
 * @param homes the block of the data that each query visited first
 */
record Nearest(Block queries, int k, int[] homes, float[] scores, long[] ids)
    implements Serializable {
  static Nearest none(Block queries, int k, int[] homes) {
    float[] scores = new float[Math.multiplyExact(queries.size(), k)];
    Arrays.fill(scores, Float.POSITIVE_INFINITY);
    return new Nearest(queries, k, homes, scores, new long[scores.length]);
  }

  /** Returns the score that a query's later candidates must not exceed. */
  float reach(int row) {
    return scores[row * k + k - 1];
  }

  Nearest copy() {
    return new Nearest(queries, k, homes, scores.clone(), ids.clone());
  }

  Stream<Neighbour> neighbours(Metric metric) {
    return IntStream.range(0, ids.length)
        .mapToObj(
            at ->
                new Neighbour(
                    queries.rows().ids()[at / k],
                    at % k,
                    ids[at],
                    ScoredId.distance(ScoredId.of(scores[at], 0), metric)));
  }

  /** Takes answers in, in place. */
  Nearest merge(Stream<Parcel<Found>> answers) {
    answers.forEach(
        answer -> {
          for (int i = 0; i < answer.rows().length; i++) {
            Found found = answer.load();
            merge(answer.rows()[i] * k, found, found.starts()[i], found.starts()[i + 1]);
          }
        });
    return this;
  }

  /** Merges from the back, so that nothing is overwritten before it is read. */
  private void merge(int start, Found found, int first, int end) {
    int own = start + k - 1;
    int other = end - 1;
    for (int to = own + end - first; other >= first; to--) {
      boolean ownIsFarther =
          own >= start
              && (scores[own] == found.scores()[other]
                  ? ids[own] > found.ids()[other]
                  : scores[own] > found.scores()[other]);
      if (to < start + k) {
        scores[to] = ownIsFarther ? scores[own] : found.scores()[other];
        ids[to] = ownIsFarther ? ids[own] : found.ids()[other];
      }
      if (ownIsFarther) {
        own--;
      } else {
        other--;
      }
    }
  }
}
