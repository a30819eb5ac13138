package dev.nearbench.spark.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.knn.BlockJoin.Neighbour;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The k smallest (score, id) pairs found so far for each query of a block, in ascending order. An
 * unused slot has an infinite score.
 *
 * @param homes the data block that each query searched in round one
 */
record BlockNeighbours(Block queries, int k, int[] homes, float[] scores, long[] ids)
    implements Serializable {
  static BlockNeighbours empty(Block queries, int k, int[] homes) {
    float[] scores = new float[Math.multiplyExact(queries.size(), k)];
    Arrays.fill(scores, Float.POSITIVE_INFINITY);
    return new BlockNeighbours(queries, k, homes, scores, new long[scores.length]);
  }

  /** Returns the score that a query's later candidates must not exceed. */
  float reach(int row) {
    return scores[row * k + k - 1];
  }

  BlockNeighbours copy() {
    return new BlockNeighbours(queries, k, homes, scores.clone(), ids.clone());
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

  /** Merges the replies into this object's arrays, and returns it. */
  BlockNeighbours merge(Stream<BlockMessage<CandidateLists>> answers) {
    answers.forEach(
        answer -> {
          for (int i = 0; i < answer.rows().length; i++) {
            CandidateLists candidates = answer.payload();
            merge(
                answer.rows()[i] * k,
                candidates,
                candidates.starts()[i],
                candidates.starts()[i + 1]);
          }
        });
    return this;
  }

  /** Merges from the back, so that nothing is overwritten before it is read. */
  private void merge(int start, CandidateLists candidates, int first, int end) {
    int own = start + k - 1;
    int other = end - 1;
    for (int to = own + end - first; other >= first; to--) {
      boolean ownIsFarther =
          own >= start
              && (scores[own] == candidates.scores()[other]
                  ? ids[own] > candidates.ids()[other]
                  : scores[own] > candidates.scores()[other]);
      if (to < start + k) {
        scores[to] = ownIsFarther ? scores[own] : candidates.scores()[other];
        ids[to] = ownIsFarther ? ids[own] : candidates.ids()[other];
      }
      if (ownIsFarther) {
        own--;
      } else {
        other--;
      }
    }
  }
}
