#include "knn/rerank.h"

// Replaces each listed position by its point's key. `splits` groups share a query.
KERNEL rerank(GLOBAL const float* queries, u32 first_query, GLOBAL const float* points,
              u32 point_count, u32 stride, u32 dim, float p, GLOBAL const u32* counts,
              GLOBAL u64* candidates, u32 capacity, u32 splits) {
  LOCAL RowStaging staging[1];
  u32 row = group_id() / splits;
  u32 count = counts[row] <= capacity ? counts[row] : 0;
  GLOBAL const float* query = queries + (u64)(first_query + row) * dim;
  GLOBAL u64* list = candidates + (u64)row * capacity;
  for (u32 base = group_id() % splits * THREADS; base < count; base += splits * THREADS) {
    bool active = base + thread_id() < count;
    u32 id = active ? shuffled_id((u32)list[base + thread_id()], stride, point_count) : NO_ROW;
    i64 key = score_rows(query, points, id, dim, p, staging);
    if (active) {
      list[base + thread_id()] = (u64)key;
    }
  }
}
