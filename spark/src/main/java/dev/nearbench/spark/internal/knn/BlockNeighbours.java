package dev.nearbench.spark.internal.knn;

import dev.nearbench.Neighbors;
import dev.nearbench.internal.float64.RescoredNeighbors;
import dev.nearbench.internal.knn.ScoredNeighbors;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.knn.BlockJoin.Neighbour;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The k smallest (score, id) pairs found so far for each query of a block, in ascending order. An
 * unused slot has an infinite score.
 *
 * @param homes the data block that each query searched in round one
 */
record BlockNeighbours(Block queries, int k, int[] homes, double[] scores, long[] ids)
    implements Serializable {
  static BlockNeighbours empty(Block queries, int k, int[] homes) {
    double[] scores = new double[Math.multiplyExact(queries.size(), k)];
    Arrays.fill(scores, Double.POSITIVE_INFINITY);
    return new BlockNeighbours(queries, k, homes, scores, new long[scores.length]);
  }

  /** Returns the score that a query's later candidates must not exceed. */
  double reach(int row) {
    return scores[row * k + k - 1];
  }

  BlockNeighbours copy() {
    return new BlockNeighbours(queries, k, homes, scores.clone(), ids.clone());
  }

  Stream<Neighbour> neighbours(BlockMetric metric) {
    DoubleUnaryOperator distances = metric.distances();
    return IntStream.range(0, ids.length)
        .mapToObj(
            at ->
                new Neighbour(
                    queries.rows().ids()[at / k],
                    at % k,
                    ids[at],
                    distances.applyAsDouble(scores[at])));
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
  record CandidateLists(int[] starts, double[] scores, long[] ids) implements Serializable {
    /**
     * Keeps the neighbours within each query's reach, under the ids of the block's rows.
     *
     * @param self whether the queries are the block's own rows, which must not find themselves
     */
    static CandidateLists of(Neighbors found, Rows block, IntToDoubleFunction reach, boolean self) {
      int[] starts = new int[found.queries() + 1];
      double[] scores = new double[found.queries() * found.k()];
      long[] ids = new long[scores.length];
      int count = 0;
      for (int query = 0; query < found.queries(); query++) {
        for (int rank = 0; rank < found.k(); rank++) {
          double score = score(found, query, rank);
          int row = found.id(query, rank);
          if (score <= reach.applyAsDouble(query) && !(self && row == query)) {
            scores[count] = score;
            ids[count++] = block.ids()[row];
          }
        }
        starts[query + 1] = count;
      }
      return count == ids.length
          ? new CandidateLists(starts, scores, ids)
          : new CandidateLists(starts, Arrays.copyOf(scores, count), Arrays.copyOf(ids, count));
    }

    /** Lists are merged by score, since different scores may be reported as the same distance. */
    private static double score(Neighbors found, int query, int rank) {
      return found instanceof RescoredNeighbors rescored
          ? rescored.score(query, rank)
          : ScoredId.score(((ScoredNeighbors) found).key(query, rank));
    }
  }
}
