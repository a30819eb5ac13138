// The nearest point of one list that every query probes, from the summaries of lists/summary.h.
#include "knn/score.h"
#include "lists/summary.h"

// One thread a query. It scores the point with the least bound. If another bound reaches that
// score, it appends the query to `unsettled`, whose first word counts them, for lists/finish.cl.
KERNEL pick_nearest(GLOBAL const i64* summaries, u32 blocks, u32 block_tiles,
                    GLOBAL const float* queries, u32 first_query, u32 count,
                    GLOBAL const float* points, GLOBAL const u32* ids, u32 dim, GLOBAL i64* lists,
                    GLOBAL u32* unsettled) {
  u32 query = (u32)global_id();
  if (query >= count) {
    return;
  }
  i64 least = (i64)NO_KEY;
  int runner_up = first_bound(least);
  u32 number = 0;
  for (u32 block = 0; block < blocks; block++) {
    UNROLL for (u32 strand = 0; strand < STRANDS; strand++) {
      i64 summary = summaries[((u64)query * blocks + block) * STRANDS + strand];
      runner_up = min(runner_up, max(first_bound(summary), first_bound(least)));
      number = summary < least ? block * STRANDS + strand : number;
      least = min(least, summary);
    }
  }
  u32 id = ids[number / STRANDS * block_tiles * LIST_TILE +
               strand_position(number % STRANDS, first_place(least))];
  GLOBAL const float* own = queries + (u64)(first_query + query) * dim;
  Score score = score_start();
  // Each thread reads whole lines of the cache, since its neighbours read other rows.
  for (u32 done = 0; done < dim; done += 32) {
    float4 a[8];
    float4 b[8];
    UNROLL for (u32 i = 0; i < 8; i++) {
      a[i] = load_four(own, done + 4 * i, dim);
      b[i] = load_four(points + (u64)id * dim, done + 4 * i, dim);
    }
    UNROLL for (u32 i = 0; i < 8; i++) { score = score_add_four(score, a[i], b[i], 0.0f); }
  }
  i64 key = make_signed_key(score_end(score, 0.0f), id);
  lists[first_query + query] = key;
  if (min(runner_up, others_bound(least)) <= (int)(key >> 32)) {
    unsettled[1 + atomic_add_global(unsettled, 1)] = query;
  }
}
