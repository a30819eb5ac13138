// The nearest point of one list that every query probes, from the summaries of lists/summary.h.
#include "knn/score.h"
#include "lists/summary.h"

// Scores the point that a summary names. Each thread reads whole lines of the cache, since its
// neighbours read other rows.
DEVICE i64 score_first(i64 summary, u32 number, u32 block_tiles, GLOBAL const float* query,
                       GLOBAL const float* points, GLOBAL const u32* ids, u32 dim) {
  u32 id = ids[number / STRANDS * block_tiles * LIST_TILE +
               strand_position(number % STRANDS, first_place(summary))];
  Score score = score_start();
  for (u32 done = 0; done < dim; done += 32) {
    float4 a[8];
    float4 b[8];
    UNROLL for (u32 i = 0; i < 8; i++) {
      a[i] = load_four(query, done + 4 * i, dim);
      b[i] = load_four(points + (u64)id * dim, done + 4 * i, dim);
    }
    UNROLL for (u32 i = 0; i < 8; i++) { score = score_add_four(score, a[i], b[i], 0.0f); }
  }
  return make_signed_key(score_end(score, 0.0f), id);
}

// One thread a query. It scores the point with the least bound, and the one with the next if that
// bound reaches the score. If a third does too, it appends the query to `unsettled`, whose first
// word counts them, for lists/finish.cl.
KERNEL pick_nearest(GLOBAL const i64* summaries, u32 blocks, u32 block_tiles,
                    GLOBAL const float* queries, u32 first_query, u32 count,
                    GLOBAL const float* points, GLOBAL const u32* ids, u32 dim, GLOBAL i64* lists,
                    GLOBAL u32* unsettled) {
  u32 query = (u32)global_id();
  if (query >= count) {
    return;
  }
  i64 least = (i64)NO_KEY;
  i64 next = (i64)NO_KEY;
  u32 least_number = 0;
  u32 next_number = 0;
  int rest = first_bound(least);
  for (u32 block = 0; block < blocks; block++) {
    UNROLL for (u32 strand = 0; strand < STRANDS; strand++) {
      u32 number = block * STRANDS + strand;
      i64 summary = summaries[(u64)query * blocks * STRANDS + number];
      rest = min(rest, min(others_bound(summary), max(first_bound(summary), first_bound(next))));
      next_number = summary < least ? least_number : summary < next ? number : next_number;
      least_number = summary < least ? number : least_number;
      next = min(next, max(least, summary));
      least = min(least, summary);
    }
  }
  GLOBAL const float* own = queries + (u64)(first_query + query) * dim;
  i64 key = score_first(least, least_number, block_tiles, own, points, ids, dim);
  if (first_bound(next) <= (int)(key >> 32)) {
    key = min(key, score_first(next, next_number, block_tiles, own, points, ids, dim));
  }
  lists[first_query + query] = key;
  if (rest <= (int)(key >> 32)) {
    unsettled[1 + atomic_add_global(unsettled, 1)] = query;
  }
}
