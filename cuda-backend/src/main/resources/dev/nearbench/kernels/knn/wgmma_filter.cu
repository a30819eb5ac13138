// The product filter on Hopper's wgmma. knn/tensor.h describes the result.
#include "knn/wgmma.cuh"
#include "knn/tensor.h"

KERNEL CLUSTER_DIMS filter(const char* queries, u32 rows, const char* points, const float* biases,
                           u32 slices, u32 first, u32 end, u32 tiles_per_group,
                           const float* thresholds, u32* counts, u64* candidates, u32 capacity) {
  __shared__ Survivors survivors[CONSUMERS * WARPGROUP / 32][QUEUE_ENTRIES];
  auto run_consumer = [&](Ring ring, GroupWork work, u32 consumer) {
    SurvivorQueue queue = {survivors[(threadIdx.x - WARPGROUP) / 32], counts, candidates, capacity,
                           0};
    float threshold[4];
    UNROLL for (u32 i = 0; i < 4; i++) {
      u32 query = own_query(work, consumer, i);
      threshold[i] = query < rows ? thresholds[query] : -INFINITE;
    }
    auto take = [&](u32 tile, const float(&sums)[2][64], const float2* bias) {
      u32 masks[4];
      UNROLL for (u32 i = 0; i < 4; i++) {
        masks[i] = passing_mask(sums[i / 2], i % 2, bias, threshold[i]);
      }
      if (__any_sync(ALL_LANES, (masks[0] | masks[1] | masks[2] | masks[3]) != 0)) {
        UNROLL for (u32 i = 0; i < 4; i++) {
          queue_push(&queue, work, own_query(work, consumer, i), tile * TILE + lane_id() % 4 * 2,
                     masks[i]);
        }
      }
    };
    consume(ring, work, consumer, biases, slices, take);
    queue_flush(&queue, work);
  };
  run_pipeline(queries, rows, points, slices, first, end, tiles_per_group, run_consumer);
}
