package dev.nearbench.internal.shards;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Radius and window queries of shards. */
record ShardedRanges(Shards<IndexEngines> shards) implements RangeEngine {
  /** One visit's matches, with the first id and the first query that its own count from. */
  private record Found(ScoredIdLists lists, int first, int firstQuery) {
    int copy(int query, long[] keys, int at) {
      int own = query - firstQuery;
      int count = own >= 0 && own < lists.queries() ? lists.count(own) : 0;
      for (int i = 0; i < count; i++) {
        keys[at + i] = lists.keys().get(lists.offsets()[own] + i) + first;
      }
      return count;
    }
  }

  @Override
  public ScoredIdLists list(RowSource queries, Regions regions) {
    List<Found> parts = new ArrayList<>();
    int[] offsets = new int[queries.count() + 1];
    AtomicLong total = new AtomicLong();
    shards.search(
        queries,
        visit -> visit.engine().ranges().list(visit.queries(), regions),
        (visit, lists) -> {
          ScoredIdLists.checkedTotal(total.addAndGet(lists.keys().size()));
          parts.add(new Found(lists, visit.first(), visit.firstQuery()));
          for (int query = 0; query < lists.queries(); query++) {
            offsets[visit.firstQuery() + query + 1] += lists.count(query);
          }
        });
    Arrays.parallelPrefix(offsets, Integer::sum);
    long[] keys = new long[total.intValue()];
    shards
        .workers()
        .forRanges(
            queries.count(),
            parts.size() + keys.length / Math.max(1, queries.count()) + 1,
            (first, end) -> {
              for (int query = first; query < end; query++) {
                int at = offsets[query];
                for (Found part : parts) {
                  at += part.copy(query, keys, at);
                }
                Arrays.sort(keys, offsets[query], at);
              }
            });
    return new ScoredIdLists(offsets, LongPages.of(keys));
  }

  @Override
  public int[] count(RowSource queries, Regions regions) {
    int[] counts = new int[queries.count()];
    shards.search(
        queries,
        visit -> visit.engine().ranges().count(visit.queries(), regions),
        (visit, found) -> {
          for (int query = 0; query < found.length; query++) {
            counts[visit.firstQuery() + query] += found[query];
          }
        });
    return counts;
  }

  @Override
  public RowSource rows() {
    return shards.rows();
  }

  @Override
  public void release() {
    shards.release();
  }
}
