package dev.nearbench.internal.shards;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.function.Function;

/**
 * A kNN search of shards. Each gives ascending keys, whose ids are moved to the shard's place in
 * the index, so merging them breaks ties as one engine would.
 *
 * @param view gives the engine for a visit
 * @param padded whether the engines take a k above their size, and fill short rows with keys of no
 *     finite score
 */
public record ShardedKnn<E>(
    Shards<E> shards, Function<Shards.Visit<E>, KnnEngine> view, boolean padded)
    implements KnnEngine {

  @Override
  public LongPages search(RowSource queries, int k) {
    long[] best = new long[queries.count() * k];
    Arrays.fill(best, ScoredId.NO_KEY);
    shards.search(
        queries,
        visit -> view.apply(visit).search(visit.queries(), padded ? k : Math.min(k, visit.count())),
        (visit, found) ->
            shards
                .workers()
                .forRanges(
                    visit.queries().count(),
                    4L * k,
                    (first, end) -> merge(visit, found, first, end, best, k)));
    return LongPages.of(best);
  }

  @Override
  public RowSource rows() {
    return shards.rows();
  }

  @Override
  public void release() {
    shards.release();
  }

  private static void merge(
      Shards.Visit<?> visit, LongPages found, int firstQuery, int endQuery, long[] best, int k) {
    int depth = found.size() / visit.queries().count();
    long[] old = new long[k];
    for (int query = firstQuery; query < endQuery; query++) {
      int start = (visit.firstQuery() + query) * k;
      System.arraycopy(best, start, old, 0, k);
      for (int rank = 0, taken = 0; rank < k; rank++) {
        long key = taken < depth ? found.get(query * depth + taken) : ScoredId.NO_KEY;
        if (key < ScoredId.FAR && key + visit.first() < old[rank - taken]) {
          best[start + rank] = key + visit.first();
          taken++;
        } else {
          best[start + rank] = old[rank - taken];
        }
      }
    }
  }
}
