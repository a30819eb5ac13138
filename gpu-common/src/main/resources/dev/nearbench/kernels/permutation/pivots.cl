// Farthest-first traversal, one launch a pivot and one thread a row of the sample.
#include "primitives/keys.h"
#include "knn/score.h"

DEVICE u64 group_max(u64 key, IN_LOCAL u64* keys) {
  group_barrier();
  keys[thread_id()] = key;
  for (u32 gap = THREADS / 2; gap > 0; gap /= 2) {
    group_barrier();
    if (thread_id() < gap) {
      keys[thread_id()] = max(keys[thread_id()], keys[thread_id() + gap]);
    }
  }
  group_barrier();
  return keys[0];
}

// `offers` is double-buffered, and holds each group's farthest row from the previous launch. A key
// holds the complement of its row, so ties go to the earliest. `nearest` is negative for a pivot.
KERNEL add_pivot(GLOBAL const float* sample, u32 count, u32 dim, float p, u32 step,
                 GLOBAL float* nearest, GLOBAL u64* offers, GLOBAL u32* pivots) {
  LOCAL u64 keys[THREADS];
  u64 offer = step == 0 ? make_key(0.0f, ~0u) : 0;
  for (u32 group = thread_id(); step > 0 && group < group_count(); group += THREADS) {
    offer = max(offer, offers[step % 2 * group_count() + group]);
  }
  u32 pivot = ~(u32)group_max(offer, keys);
  u32 row = (u32)global_id();
  offer = 0;
  if (row < count) {
    Score score = score_start();
    for (u32 axis = 0; axis < dim; axis += 4) {
      float4 a = load_four(sample + (u64)row * dim, axis, dim);
      float4 b = load_four(sample + (u64)pivot * dim, axis, dim);
      score = score_add(score, a.x, b.x, p);
      score = score_add(score, a.y, b.y, p);
      score = score_add(score, a.z, b.z, p);
      score = score_add(score, a.w, b.w, p);
    }
    float min_score =
        row == pivot ? -1.0f : fmin(step == 0 ? INFINITE : nearest[row], score_end(score, p));
    nearest[row] = min_score;
    offer = min_score < 0.0f ? 0 : make_key(min_score, ~row);
  }
  offer = group_max(offer, keys);
  if (thread_id() == 0) {
    offers[(step + 1) % 2 * group_count() + group_id()] = offer;
    if (group_id() == 0) {
      pivots[step] = pivot;
    }
  }
}
