package dev.nearbench.spark.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.knn.ScoredNeighbors;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.knn.BlockJoin.Neighbour;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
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

  /**
   * The candidates that one block has for some queries, each query's nearest first.
   *
   * @param starts where each query's candidates begin, and where the last one's end
   */
  record CandidateLists(int[] starts, float[] scores, long[] ids) implements Serializable {
    /** Keeps the neighbours within each query's reach, under the ids of the block's rows. */
    static CandidateLists of(Neighbors neighbors, Rows block, IntToDoubleFunction reach) {
      ScoredNeighbors keyed = (ScoredNeighbors) neighbors;
      int[] starts = new int[keyed.queries() + 1];
      float[] scores = new float[keyed.queries() * keyed.k()];
      long[] ids = new long[scores.length];
      int count = 0;
      for (int query = 0; query < keyed.queries(); query++) {
        for (int rank = 0; rank < keyed.k(); rank++) {
          long key = keyed.key(query, rank);
          if (ScoredId.score(key) <= reach.applyAsDouble(query)) {
            scores[count] = ScoredId.score(key);
            ids[count++] = block.ids()[ScoredId.id(key)];
          }
        }
        starts[query + 1] = count;
      }
      return count == ids.length
          ? new CandidateLists(starts, scores, ids)
          : new CandidateLists(starts, Arrays.copyOf(scores, count), Arrays.copyOf(ids, count));
    }
  }
}
