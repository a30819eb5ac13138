#include "knn/tile.h"

// Adds to each of `rows` queries' counts the points whose score is at most `max_score`. If
// `listing`, it also writes their keys, in no order: `keys` starts with the list of `first_query`.
KERNEL match_tiles(u32 first_group, GLOBAL const float* queries, u32 first_query, u32 first_row,
                   u32 rows, GLOBAL const float* points, u32 point_count, u32 dim, float p,
                   float max_score, GLOBAL u32* counts, u32 listing, GLOBAL const u32* offsets,
                   GLOBAL u64* keys) {
  LOCAL float staging[TILE_LOCAL_FLOATS];
  u32 group = first_group + group_id();
  u32 row_tiles = (rows + TILE - 1) / TILE;
  u32 top = first_row + group % row_tiles * TILE;
  u32 left = group / row_tiles * TILE;
  Operand query_rows = {first_query + top, first_query + first_row + rows, 1};
  Operand point_rows = {left, point_count, 1};
  Score scores[SPAN * SPAN];
  score_tile(queries, query_rows, points, point_rows, dim, p, staging, scores);

  UNROLL for (u32 i = 0; i < SPAN; i++) {
    u32 row = top + tile_row(i);
    float ended[SPAN];
    u32 passed = 0;
    UNROLL for (u32 j = 0; j < SPAN; j++) {
      ended[j] = score_end(scores[i * SPAN + j], p);
      passed |= (u32)(ended[j] <= max_score && left + tile_column(j) < point_count) << j;
    }
    if (passed != 0 && row < first_row + rows) {
      u32 slot = atomic_add_global(counts + row, popcount(passed));
      if (listing) {
        slot += offsets[first_query + row] - offsets[first_query];
        UNROLL for (u32 j = 0; j < SPAN; j++) {
          if (passed >> j & 1) {
            keys[slot++] = make_key(ended[j], left + tile_column(j));
          }
        }
      }
    }
  }
}
