// A pair pass in any dimension, with no matrix. A group scores one tile of points against the
// points from `first` to `end`. If those are not all, `carried` holds each point's result from one
// launch to the next.
#include "knn/tile.h"
#include "peaks/tally.h"

KERNEL tally_tiles(u32 first_group, PASS_PARAMETERS, GLOBAL const float* own_points, u32 own_count,
                   GLOBAL const float* points, u32 count, u32 dim, u32 first, u32 end,
                   GLOBAL u64* carried) {
  LOCAL float staging[TILE_LOCAL_FLOATS];
  PairPass pass = PAIR_PASS(false);
  u32 top = (first_group + group_id()) * TILE;
  Tally tallies[SPAN];
  UNROLL for (u32 i = 0; i < SPAN; i++) {
    tallies[i] = tally_start(pass, min(top + tile_row(i), own_count - 1));
  }

  Operand own = {top, own_count, 1};
  for (u32 left = first; left < end; left += TILE) {
    Operand others = {left, count, 1};
    Score scores[SPAN * SPAN];
    score_tile(own_points, own, points, others, dim, 2.0f, staging, scores);
    UNROLL for (u32 i = 0; i < SPAN; i++) {
      UNROLL for (u32 j = 0; j < SPAN; j++) {
        if (top + tile_row(i) < own_count && left + tile_column(j) < count) {
          tally_add(&tallies[i], pass, scores[i * SPAN + j], left + tile_column(j));
        }
      }
      tally_end_run(&tallies[i]);
    }
    group_barrier();
  }

  // SIDE threads share each point.
  IN_LOCAL u64* results = (IN_LOCAL u64*)staging;
  UNROLL for (u32 i = 0; i < SPAN; i++) {
    results[tile_column(0) / 4 * TILE + tile_row(i)] = tally_end(tallies[i], pass);
  }
  group_barrier();
  if (thread_id() < TILE && top + thread_id() < own_count) {
    u64 result = results[thread_id()];
    for (u32 sharer = 1; sharer < SIDE; sharer++) {
      result = tally_merge(result, results[sharer * TILE + thread_id()]);
    }
    if (first > 0) {
      result = tally_merge(carried[top + thread_id()], result);
    }
    if (end < count) {
      carried[top + thread_id()] = result;
    } else {
      tally_finish(pass, top + thread_id(), result);
    }
  }
}
