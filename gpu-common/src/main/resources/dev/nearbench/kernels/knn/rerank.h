// Scores scattered rows against one query by the contract's formula. A thread sums one row, since
// the order of the sum is fixed; the rows reach it through local memory, so that neighbouring
// threads read neighbouring addresses.
#include "primitives/keys.h"
#include "knn/score.h"

#define DEPTH 32
#define PITCH (DEPTH + 4)
#define LANES (DEPTH / 4)
#define NO_ROW (~0u)

typedef struct {
  float slices[THREADS * PITCH];
  float query_slice[DEPTH];
  u32 ids[THREADS];
} RowStaging;

// Returns the key of this thread's row, or NO_KEY for NO_ROW. All threads take part, and it
// synchronises.
DEVICE i64 score_rows(GLOBAL const float* query, GLOBAL const float* points, u32 id, u32 dim,
                      float p, IN_LOCAL RowStaging* staging) {
  u32 part = thread_id() % LANES * 4;
  staging->ids[thread_id()] = id;
  Score score = score_start();
  for (u32 done = 0; done < dim; done += DEPTH) {
    group_barrier();
    float4 fetched[LANES];
    UNROLL for (u32 load = 0; load < LANES; load++) {
      u32 row = staging->ids[(thread_id() + load * THREADS) / LANES];
      fetched[load] = load_four(points + (u64)row * dim, row != NO_ROW ? done + part : dim, dim);
    }
    if (thread_id() < LANES) {
      *(IN_LOCAL float4*)(staging->query_slice + part) = load_four(query, done + part, dim);
    }
    UNROLL for (u32 load = 0; load < LANES; load++) {
      u32 slot = (thread_id() + load * THREADS) / LANES;
      *(IN_LOCAL float4*)(staging->slices + slot * PITCH + part) = fetched[load];
    }
    group_barrier();
    if (id != NO_ROW) {
      UNROLL for (u32 j = 0; j < DEPTH; j += 4) {
        score =
            score_add_four(score, *(IN_LOCAL const float4*)(staging->query_slice + j),
                           *(IN_LOCAL const float4*)(staging->slices + thread_id() * PITCH + j), p);
      }
    }
  }
  return id != NO_ROW ? make_signed_key(score_end(score, p), id) : (i64)NO_KEY;
}
