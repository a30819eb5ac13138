// kNN for a large k, with a group for each query. Its threads all take the same walk, and share out
// the rows of each run.
#define WALK_THREADS THREADS
#define CHUNK 1
#include "primitives/topk.h"
#include "spatial/walk.h"

// Intel's CPU runtime crashes the process when it vectorises this kernel for the median tree.
SCALAR_KERNEL find_nearest(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim,
                           float p, GLOBAL const u32* order, u32 count, u32 k, GLOBAL i64* lists) {
  LOCAL i64 pending[CAPACITY];
  LOCAL u32 pending_count[1];
  Index index = INDEX;
  u32 query = order[first_group + group_id()];
  QueryBox query_box = load_query_box(queries, query, dim, p);
  GLOBAL i64* best = lists + (u64)query * k;
  for (u32 slot = thread_id(); slot < k; slot += THREADS) {
    best[slot] = FAR_KEY;
  }
  if (thread_id() == 0) {
    *pending_count = 0;
  }
  Walk walk;
  walk_start(&walk);
  WalkRequest request = {FAR_KEY, k, false};
  Run run;
  u32 done = 0;
  u32 length = 0;
  for (bool going = true; going;) {
    if (done >= length) {
      going = walk_next(&walk, index, &query_box, request, &run);
      done = 0;
      length = going ? candidate_rows(run, k) : 0;
    }
    u32 row = done + thread_id() < length ? run_row(index, run, done + thread_id()) : NO_ROW;
    u64 key = row != NO_ROW ? row_key(&query_box, index.rows, row) : FAR_KEY;
    u32 id = (u32)key;
    done += THREADS;
    group_barrier();
    if (drop_repeats(&walk, index, &id, key < request.limit)) {
      pending[atomic_add_local(pending_count, 1)] = key;
    }
    group_barrier();
    u32 waiting = *pending_count;
    if (waiting > (going ? min(k - 1, (u32)(CAPACITY - THREADS)) : 0)) {
      sort_pending(pending, waiting);
      if (thread_id() == 0) {
        *pending_count = 0;
      }
      merge_pending(pending, waiting, best, k);
      request.limit = best[k - 1];
    }
  }
}
