package dev.nearbench.spark.internal.knn;

import dev.nearbench.Neighbors;
import dev.nearbench.internal.knn.KeyedNeighbors;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.spark.internal.blocks.Rows;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The candidates that one block has for some queries, each query's nearest first.
 *
 * @param starts where each query's candidates begin, and where the last one's end
 */
record CandidateLists(int[] starts, float[] scores, long[] ids) implements Serializable {
  /** Keeps the neighbours within each query's reach, under the ids of the block's rows. */
  static CandidateLists of(Neighbors neighbors, Rows block, IntToDoubleFunction reach) {
    KeyedNeighbors keyed = (KeyedNeighbors) neighbors;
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
