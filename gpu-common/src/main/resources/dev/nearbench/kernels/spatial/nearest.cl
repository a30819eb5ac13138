// kNN with a thread for each query. `order` keeps neighbouring queries together, so that a warp's
// threads take much the same way and share their loads.
#define WALK_THREADS 1
#include "spatial/best.h"
#include "spatial/walk.h"

KERNEL find_nearest(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim,
                    float p, GLOBAL const u32* order, u32 count, u32 k, GLOBAL u64* lists) {
  LOCAL u64 shared[BEST_WORDS];
  u64 place = sliced_global_id(first_group);
  if (place >= count) {
    return;
  }
  Index index = INDEX;
  u32 query = order[place];
  QueryBox query_box = load_query_box(queries, query, dim, p);
  Best best;
  best_start(&best, k, FAR_KEY, shared);
  Walk walk;
  walk_start(&walk);
  Run run;
  for (WalkRequest request = {FAR_KEY, k, false};
       walk_next(&walk, index, &query_box, request, &run); request.limit = best_limit(&best)) {
    u32 end = run.first + candidate_rows(run, k);
    for (u32 first = run.first; first < end; first += CHUNK) {
      // Rows are tested first and added after, so that a warp spends on adding only as many steps
      // as its busiest thread needs.
      u32 passed = 0;
      u32 ids[CHUNK];
      UNROLL for (u32 i = 0; i < CHUNK; i++) {
        u64 key = row_key(&query_box, index.rows, min(first + i, end - 1));
        passed |= (u32)(key < best_limit(&best)) << i;
        ids[i] = (u32)key;
      }
      passed = drop_repeats(&walk, index, ids, passed & ((1u << min(end - first, (u32)CHUNK)) - 1));
      for (; passed != 0; passed &= passed - 1) {
        u64 key = row_key(&query_box, index.rows, first + lowest_bit(passed));
        if (key < best_limit(&best)) {
          best_add(&best, key);
        }
      }
    }
  }
  best_write(&best, k, lists + (u64)query * k);
}
