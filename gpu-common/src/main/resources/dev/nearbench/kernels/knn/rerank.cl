#include "primitives/keys.h"
#include "knn/score.h"

#define DEPTH 32
#define PITCH (DEPTH + 4)
#define LANES (DEPTH / 4)

// Replaces each listed position by its point's key, scored by the contract's formula. `splits`
// groups share a query. A thread sums one candidate, since the order of the sum is fixed; the rows
// reach it through local memory, so that neighbouring threads read neighbouring addresses.
KERNEL rerank(GLOBAL const float* queries, u32 first_query, GLOBAL const float* points,
              u32 point_count, u32 stride, u32 dim, float p, GLOBAL const u32* counts,
              GLOBAL u64* candidates, u32 capacity, u32 splits) {
  LOCAL float slices[THREADS * PITCH];
  LOCAL float query_slice[DEPTH];
  LOCAL u32 ids[THREADS];
  u32 row = group_id() / splits;
  u32 count = counts[row] <= capacity ? counts[row] : 0;
  GLOBAL const float* query = queries + (u64)(first_query + row) * dim;
  GLOBAL u64* list = candidates + (u64)row * capacity;
  u32 part = thread_id() % LANES * 4;

  for (u32 base = group_id() % splits * THREADS; base < count; base += splits * THREADS) {
    u32 batch = min(count - base, (u32)THREADS);
    bool active = thread_id() < batch;
    u32 id = active ? shuffled_id((u32)list[base + thread_id()], stride, point_count) : 0;
    ids[thread_id()] = id;
    Score score = score_start();
    for (u32 done = 0; done < dim; done += DEPTH) {
      group_barrier();
      float4 fetched[LANES];
      UNROLL for (u32 load = 0; load < LANES; load++) {
        u32 slot = (thread_id() + load * THREADS) / LANES;
        fetched[load] =
            load_four(points + (u64)ids[slot] * dim, slot < batch ? done + part : dim, dim);
      }
      if (thread_id() < LANES) {
        *(IN_LOCAL float4*)(query_slice + part) = load_four(query, done + part, dim);
      }
      UNROLL for (u32 load = 0; load < LANES; load++) {
        u32 slot = (thread_id() + load * THREADS) / LANES;
        *(IN_LOCAL float4*)(slices + slot * PITCH + part) = fetched[load];
      }
      group_barrier();
      if (active) {
        UNROLL for (u32 j = 0; j < DEPTH; j += 4) {
          float4 a = *(IN_LOCAL const float4*)(query_slice + j);
          float4 b = *(IN_LOCAL const float4*)(slices + thread_id() * PITCH + j);
          score = score_add(score, a.x, b.x, p);
          score = score_add(score, a.y, b.y, p);
          score = score_add(score, a.z, b.z, p);
          score = score_add(score, a.w, b.w, p);
        }
      }
    }
    if (active) {
      list[base + thread_id()] = (u64)make_signed_key(score_end(score, p), id);
    }
  }
}
