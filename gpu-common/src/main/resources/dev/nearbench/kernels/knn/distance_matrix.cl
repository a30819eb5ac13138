#include "knn/tile.h"

// Writes the scores of `rows` queries from `first_query` against `columns` points from
// `first_point`. The matrix has `pitch` floats a row, a multiple of the tile. One group a tile,
// queries fastest.
KERNEL distance_matrix(u32 first_group, GLOBAL const float* queries, u32 first_query, u32 rows,
                       GLOBAL const float* points, u32 first_point, u32 columns, u32 dim, float p,
                       GLOBAL float* matrix, u32 pitch) {
  LOCAL float staging[TILE_LOCAL_FLOATS];
  u32 group = first_group + group_id();
  u32 row_tiles = (rows + TILE - 1) / TILE;
  u32 top = group % row_tiles * TILE;
  u32 left = group / row_tiles * TILE;
  Operand query_rows = {first_query + top, first_query + rows, 1};
  Operand point_rows = {first_point + left, first_point + columns, 1};
  Score scores[SPAN * SPAN];
  score_tile(queries, query_rows, points, point_rows, dim, p, staging, scores);

  UNROLL for (u32 i = 0; i < SPAN; i++) {
    u32 row = top + tile_row(i);
    UNROLL for (u32 j = 0; j < SPAN; j += 4) {
      if (row < rows) {
        const Score* four = scores + i * SPAN + j;
        *(GLOBAL float4*)(matrix + (u64)row * pitch + left + tile_column(j)) =
            make_float4(score_end(four[0], p), score_end(four[1], p), score_end(four[2], p),
                        score_end(four[3], p));
      }
    }
  }
}
