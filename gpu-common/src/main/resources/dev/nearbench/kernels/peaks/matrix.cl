// A pair pass over a block of whole rows of the matrix, with a group for each. The threads' results
// are accumulated as published: each odd position merges into the even one before it, and again.
#include "peaks/tally.h"

#define RUN 8

KERNEL tally_matrix(PASS_PARAMETERS, u32 unsquared, GLOBAL const float* block, u32 pitch,
                    u32 first_row, u32 count) {
  LOCAL u64 results[THREADS];
  PairPass pass = PAIR_PASS(unsquared != 0);
  u32 own = first_row + group_id();
  GLOBAL const float* row = block + (u64)group_id() * pitch;
  Tally tally = tally_start(pass, own);
  for (u32 first = thread_id(); first < count; first += RUN * THREADS) {
    float scores[RUN];
    UNROLL for (u32 i = 0; i < RUN; i++) { scores[i] = row[min(first + i * THREADS, count - 1)]; }
    UNROLL for (u32 i = 0; i < RUN; i++) {
      if (first + i * THREADS < count) {
        tally_add(&tally, pass, scores[i], first + i * THREADS);
      }
    }
    tally_end_run(&tally);
  }

  results[thread_id()] = tally_end(tally, pass);
  for (u32 gap = 1; gap < THREADS; gap *= 2) {
    group_barrier();
    u32 even = 2 * gap * thread_id();
    if (even < THREADS) {
      results[even] = tally_merge(results[even], results[even + gap]);
    }
  }
  if (thread_id() == 0) {
    tally_store(pass, own, results[0]);
  }
}
