#include "knn/tile.h"

// A score passes if it equals its threshold. Testing against the next float up would fail at 0 on a
// device that flushes subnormals. A product must be below, so that an infinite threshold of either
// sign decides alone.
#ifdef SCORE_PACKED_PRODUCT
#define passes(score, threshold) ((score) < (threshold))
#else
#define passes(score, threshold) ((score) <= (threshold))
#endif

// Lists, for each of `rows` queries, the shuffled positions from `first` to `end` whose score
// passes the query's threshold. `counts` keeps rising past `capacity`, which is how overflow shows.
// With SCORE_PACKED_PRODUCT the operands are packed, and a point's bias joins its score.
KERNEL filter(GLOBAL const float* queries, u32 first_query, u32 rows, GLOBAL const float* points,
              u32 point_count, u32 stride, GLOBAL const float* biases, u32 first, u32 end, u32 dim,
              float p, GLOBAL const float* thresholds, GLOBAL u32* counts, GLOBAL u64* candidates,
              u32 capacity) {
  LOCAL float staging[TILE_LOCAL_FLOATS];
  u32 row_tiles = (rows + TILE - 1) / TILE;
  u32 top = group_id() % row_tiles * TILE;
  u32 left = first + group_id() / row_tiles * TILE;
  Operand query_rows = {first_query + top, first_query + rows, 1};
  Operand point_rows = {left, point_count, stride};
  Score scores[SPAN * SPAN];
  score_tile(queries, query_rows, points, point_rows, dim, p, staging, scores);

#ifdef SCORE_PACKED_PRODUCT
  UNROLL for (u32 j = 0; j < SPAN; j++) {
    float bias = biases[min(left + tile_column(j), end - 1)];
    UNROLL for (u32 i = 0; i < SPAN; i++) { scores[i * SPAN + j] += bias; }
  }
#endif
  u32 in_range = 0;
  UNROLL for (u32 j = 0; j < SPAN; j++) { in_range |= (u32)(left + tile_column(j) < end) << j; }

  UNROLL for (u32 i = 0; i < SPAN; i++) {
    u32 row = top + tile_row(i);
    float threshold = row < rows ? thresholds[row] : -INFINITE;
    u32 passed = 0;
    UNROLL for (u32 j = 0; j < SPAN; j++) {
      passed |= (u32)passes(score_end(scores[i * SPAN + j], p), threshold) << j;
    }
    passed &= in_range;
    if (passed != 0) {
      u32 slot = atomic_add_global(counts + row, popcount(passed));
      for (; passed != 0 && slot < capacity; passed &= passed - 1) {
        candidates[(u64)row * capacity + slot++] = left + tile_column(lowest_bit(passed));
      }
    }
  }
}
