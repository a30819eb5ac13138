// One query's k best keys, kept by a group that scores a row for each thread at a time.
#include "knn/rerank.h"
#include "primitives/topk.h"

typedef struct {
  RowStaging rows;
  i64 pending[CAPACITY];
  u32 pending_count;
} BestScratch;

// Empties a list. All threads take part, and it ends with a barrier.
DEVICE void best_start(GLOBAL i64* best, u32 k, IN_LOCAL BestScratch* scratch) {
  for (u32 rank = thread_id(); rank < k; rank += THREADS) {
    best[rank] = (i64)NO_KEY;
  }
  if (thread_id() == 0) {
    scratch->pending_count = 0;
  }
  group_barrier();
}

// Scores each thread's row, or NO_ROW, and keeps those that beat the k-th. They reach the list once
// enough are waiting, or with `flush`. Returns whether it kept this thread's. All threads take
// part, and it synchronises.
DEVICE bool best_offer(GLOBAL const float* query, GLOBAL const float* points, u32 id, u32 dim,
                       float p, bool flush, GLOBAL i64* best, u32 k,
                       IN_LOCAL BestScratch* scratch) {
  i64 kth = best[k - 1];
  i64 key = score_rows(query, points, id, dim, p, &scratch->rows);
  if (key < kth) {
    scratch->pending[atomic_add_local(&scratch->pending_count, 1)] = key;
  }
  group_barrier();
  u32 waiting = scratch->pending_count;
  if (waiting > (flush ? 0 : min(2 * k + THREADS, (u32)CAPACITY - THREADS))) {
    sort_pending(scratch->pending, waiting);
    if (thread_id() == 0) {
      scratch->pending_count = 0;
    }
    merge_pending(scratch->pending, waiting, best, k);
  }
  return key < kth;
}
