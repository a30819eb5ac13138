// Truncated merge sort: one group folds a row of candidates into that row's list of the k best.
// Keys not below the k-th are dropped before they are sorted.
#include "primitives/topk.h"

// Each thread reads one key fewer than ITEMS a round, which leaves room in `pending` for up to
// THREADS keys from earlier rounds.
#define READS (ITEMS - 1)

#ifdef FROM_SCORES
// A matrix of scores, whose ids follow from their columns.
typedef float Candidate;
#define candidate_key(candidate, id) make_signed_key(candidate, id)
#else
typedef i64 Candidate;
#define candidate_key(candidate, id) (candidate)
#endif

DEVICE void select_row(GLOBAL const Candidate* row, u32 count, u32 first_id, GLOBAL i64* best,
                       u32 k, IN_LOCAL i64* pending, IN_LOCAL u32* pending_count) {
  if (thread_id() == 0) {
    *pending_count = 0;
  }
  i64 kth = best[k - 1];
  for (u32 base = 0; base < count; base += THREADS * READS) {
    i64 keys[READS];
    UNROLL for (u32 i = 0; i < READS; i++) {
      u32 column = base + i * THREADS + thread_id();
      keys[i] = column < count ? candidate_key(row[column], first_id + column) : (i64)NO_KEY;
    }
    group_barrier();
    UNROLL for (u32 i = 0; i < READS; i++) {
      if (keys[i] < kth) {
        pending[atomic_add_local(pending_count, 1)] = keys[i];
      }
    }
    group_barrier();

    u32 waiting = *pending_count;
    bool last = count - base <= THREADS * READS;
    if (waiting > (last ? 0 : THREADS)) {
      sort_pending(pending, waiting);
      if (thread_id() == 0) {
        *pending_count = 0;
      }
      merge_pending(pending, waiting, best, k);
      kth = best[k - 1];
    }
  }
}

#ifdef FROM_SCORES

// Each row of the matrix is cut into `segments` of `width` columns, with a group and a list each.
KERNEL select_scores(GLOBAL const float* matrix, u32 pitch, u32 columns, u32 first_id, u32 segments,
                     u32 width, GLOBAL i64* lists, u32 first_list, u32 k) {
  LOCAL i64 pending[CAPACITY];
  LOCAL u32 pending_count[1];
  u32 left = min(group_id() % segments * width, columns);
  select_row(matrix + (u64)(group_id() / segments) * pitch + left, min(width, columns - left),
             first_id + left, lists + (u64)(first_list + group_id()) * k, k, pending,
             pending_count);
}

#else

// One group a row of keys. A row that overflowed is left out.
KERNEL select_keys(GLOBAL const i64* keys, u32 capacity, GLOBAL const u32* counts,
                   GLOBAL i64* lists, u32 first_list, u32 k) {
  LOCAL i64 pending[CAPACITY];
  LOCAL u32 pending_count[1];
  u32 count = counts[group_id()] <= capacity ? counts[group_id()] : 0;
  select_row(keys + (u64)group_id() * capacity, count, 0,
             lists + (u64)(first_list + group_id()) * k, k, pending, pending_count);
}

#endif
