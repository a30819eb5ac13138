// The scan of lists/summary.h on Hopper's wgmma, for one list that every query probes. The operands
// are padded to whole groups, and `tiles_per_group` is a whole number of blocks.
#include "knn/wgmma.cuh"
#include "lists/summary.h"

KERNEL scan_all(const char* queries, u32 rows, const PairTerms* terms, const char* points,
                const float* biases, u32 count, u32 slices, u32 tiles_per_group, u32 block_tiles,
                i64* summaries) {
  auto run_consumer = [&](Ring ring, GroupWork work, u32 consumer) {
    TwoLeast least[4];
    UNROLL for (u32 i = 0; i < 4; i++) { least[i] = two_least_start(); }
    auto take = [&](u32 tile, const float(&sums)[2][64], const float2* bias) {
      u32 tile_in_block = tile & (block_tiles - 1);
      UNROLL for (u32 i = 0; i < 4; i++) {
        add_fragments(least + i, sums[i / 2], i % 2, bias, tile_in_block);
      }
      if (tile_in_block + 1 == block_tiles || tile + 1 == work.end_tile) {
        UNROLL for (u32 i = 0; i < 4; i++) {
          u32 query = own_query(work, consumer, i);
          if (query < rows) {
            write_summary(least[i], terms[query], tile / block_tiles, lane_id() % STRANDS,
                          summaries);
          }
          least[i] = two_least_start();
        }
      }
    };
    consume(ring, work, consumer, biases, slices, take);
  };
  run_pipeline(queries, rows, points, slices, 0, count, tiles_per_group, run_consumer);
}
