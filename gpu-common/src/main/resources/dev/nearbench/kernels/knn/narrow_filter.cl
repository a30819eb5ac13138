// The filter of knn/tile_filter.cl for rows of at most DIM coordinates, where staging a tile would
// take longer than scoring it. Each thread keeps POINTS_PER_THREAD points in registers, and scores
// them against the group's QUERIES_PER_GROUP queries in local memory.

#include "primitives/keys.h"
#include "knn/score.h"

KERNEL filter(GLOBAL const float* queries, u32 first_query, u32 rows, GLOBAL const float* points,
              u32 point_count, u32 stride, GLOBAL const float* unread_biases, u32 first, u32 end,
              u32 dim, float p, GLOBAL const float* thresholds, GLOBAL u32* counts,
              GLOBAL u64* candidates, u32 capacity) {
  LOCAL float coordinates[QUERIES_PER_GROUP * DIM];
  LOCAL float limits[QUERIES_PER_GROUP];
  u32 blocks = (rows + QUERIES_PER_GROUP - 1) / QUERIES_PER_GROUP;
  u32 top = group_id() % blocks * QUERIES_PER_GROUP;
  u32 height = min((u32)QUERIES_PER_GROUP, rows - top);
  for (u32 row = thread_id(); row < height; row += THREADS) {
    GLOBAL const float* query = queries + (u64)(first_query + top + row) * dim;
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      coordinates[row * DIM + axis] = axis < dim ? query[axis] : 0.0f;
    }
    limits[row] = thresholds[top + row];
  }
  u32 own_first = first + (group_id() / blocks * THREADS + thread_id()) * POINTS_PER_THREAD;
  float own[POINTS_PER_THREAD * DIM];
  u32 id = shuffled_id(own_first, stride, point_count) % point_count;
  UNROLL for (u32 i = 0; i < POINTS_PER_THREAD; i++) {
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      own[i * DIM + axis] = axis < dim ? points[(u64)id * dim + axis] : 0.0f;
    }
    id = min(id + stride, id + stride - point_count);
  }
  u32 in_range = (1u << min((u32)POINTS_PER_THREAD, max(end, own_first) - own_first)) - 1;
  group_barrier();

  for (u32 row = 0; row < height && in_range != 0; row++) {
    float scores[POINTS_PER_THREAD];
    float min_score = INFINITE;
    UNROLL for (u32 i = 0; i < POINTS_PER_THREAD; i++) {
      Score score = score_start();
      UNROLL for (u32 axis = 0; axis < DIM; axis++) {
        score = score_add(score, coordinates[row * DIM + axis], own[i * DIM + axis], p);
      }
      scores[i] = score_end(score, p);
      min_score = fmin(min_score, scores[i]);
    }
    if (min_score <= limits[row]) {
      u32 passed = 0;
      UNROLL for (u32 i = 0; i < POINTS_PER_THREAD; i++) {
        passed |= (u32)(scores[i] <= limits[row]) << i;
      }
      passed &= in_range;
      u32 slot = atomic_add_global(counts + top + row, popcount(passed));
      for (; passed != 0 && slot < capacity; passed &= passed - 1) {
        candidates[(u64)(top + row) * capacity + slot++] = own_first + lowest_bit(passed);
      }
    }
  }
}
