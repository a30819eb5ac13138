#include "knn/tile.h"

// Finds, for `rows` queries from `first_query` on, the points whose score is at most `max_score`.
// It adds them to the counts or, if `listing`, writes their keys in no order: `keys` starts with
// the list of `first_listed`, and `listed` counts each row's keys so far. If the queries are
// `gathered`, their numbers among the counts or offsets are in `numbers`, from `first_number` on.
KERNEL match_tiles(u32 first_group, GLOBAL const float* queries, u32 first_query, u32 rows,
                   u32 gathered, GLOBAL const u32* numbers, u32 first_number,
                   GLOBAL const float* points, u32 point_count, u32 dim, float p, float max_score,
                   u32 listing, GLOBAL u32* counts_or_offsets, u32 first_listed, GLOBAL u32* listed,
                   GLOBAL u64* keys) {
  LOCAL float staging[TILE_LOCAL_FLOATS];
  u32 group = first_group + group_id();
  u32 row_tiles = (rows + TILE - 1) / TILE;
  u32 top = group % row_tiles * TILE;
  u32 left = group / row_tiles * TILE;
  Operand query_rows = {first_query + top, first_query + rows, 1};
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
    if (passed != 0 && row < rows) {
      u32 query = gathered ? numbers[first_number + first_query + row] : first_query + row;
      u32 slot =
          atomic_add_global(listing ? listed + row : counts_or_offsets + query, popcount(passed));
      if (listing) {
        slot += counts_or_offsets[query] - counts_or_offsets[first_listed];
        UNROLL for (u32 j = 0; j < SPAN; j++) {
          if (passed >> j & 1) {
            keys[slot++] = make_key(ended[j], left + tile_column(j));
          }
        }
      }
    }
  }
}
