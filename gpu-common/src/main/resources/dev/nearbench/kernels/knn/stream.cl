// Scores every point exactly in one launch, for queries too few to repay the passes of a filter.
#include "lists/best.h"

// `splits` groups share a query, and each writes the k best of its rows to `lists`. Queries vary
// fastest, so that groups running together find the rows in the cache.
KERNEL stream_rows(GLOBAL const float* queries, u32 query_count, GLOBAL const float* points,
                   u32 count, u32 dim, float p, u32 k, u32 splits, GLOBAL i64* lists) {
  LOCAL BestScratch scratch[1];
  u32 query = group_id() % query_count;
  u32 split = group_id() / query_count;
  GLOBAL i64* best = lists + (u64)(query * splits + split) * k;
  best_start(best, k, scratch);
  for (u32 first = split * THREADS; first < count; first += splits * THREADS) {
    u32 id = first + thread_id() < count ? first + thread_id() : NO_ROW;
    best_offer(queries + (u64)query * dim, points, id, dim, p, first + splits * THREADS >= count,
               best, k, scratch);
  }
}
