// Truncated merge sort: one group folds a row of candidates into that row's ascending list of the k
// best, which lives in global memory, so k has no limit. Keys not below the k-th are dropped; the
// rest gather in local memory, are sorted, and merge into the list by Merge Path.

#include "knn/keys.h"

// Odd, so that threads' runs start in different banks.
#define ITEMS 9
#define CAPACITY (THREADS * ITEMS)
// A round reads one key a thread less than fits, which leaves room for up to THREADS that wait.
#define READS (ITEMS - 1)

#include "primitives/merge_path.h"

DEFINE_MERGE_PATH(merge_local, IN_LOCAL)
DEFINE_MERGE_PATH(merge_global, GLOBAL)

// Sorts `count` keys. All threads take part; it ends with a barrier.
DEVICE void sort_pending(IN_LOCAL u64* pending, u32 count) {
  u32 start = thread_id() * ITEMS;
  u64 keys[ITEMS];
  if (start < count) {
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      keys[i] = start + i < count ? pending[start + i] : NO_KEY;
    }
    UNROLL for (u32 pass = 0; pass < ITEMS; pass++) {
      UNROLL for (u32 i = pass % 2; i + 1 < ITEMS; i += 2) {
        u64 lower = min(keys[i], keys[i + 1]);
        keys[i + 1] = max(keys[i], keys[i + 1]);
        keys[i] = lower;
      }
    }
    UNROLL for (u32 i = 0; i < ITEMS; i++) { pending[start + i] = keys[i]; }
  }
  group_barrier();

  for (u32 sharing = 1; sharing * ITEMS < count; sharing *= 2) {
    if (start < count) {
      u32 run = sharing * ITEMS;
      u32 left = (thread_id() & ~(2 * sharing - 1)) * ITEMS;
      u32 middle = min(left + run, count);
      u32 right = min(middle + run, count);
      merge_local(pending + left, middle - left, pending + middle, right - middle, start - left,
                  keys);
    }
    group_barrier();
    if (start < count) {
      UNROLL for (u32 i = 0; i < ITEMS; i++) { pending[start + i] = keys[i]; }
    }
    group_barrier();
  }
}

// Merges sorted keys into the list and keeps the lower k. Keys only move towards the end, so it
// works in place from the back. All threads take part; it ends with a barrier.
DEVICE void merge_pending(IN_LOCAL const u64* pending, u32 count, GLOBAL u64* best, u32 k) {
  for (u32 pieces = (k + CAPACITY - 1) / CAPACITY; pieces > 0; pieces--) {
    u32 start = (pieces - 1) * CAPACITY + thread_id() * ITEMS;
    u64 keys[ITEMS];
    if (start < k) {
      merge_global(best, k, pending, count, start, keys);
    }
    group_barrier();
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      if (start + i < k) {
        best[start + i] = keys[i];
      }
    }
    group_barrier();
  }
}

#ifdef FROM_SCORES
// A matrix of scores, whose ids follow from their columns.
typedef float Candidate;
#define candidate_key(candidate, id) make_key(candidate, id)
#else
typedef u64 Candidate;
#define candidate_key(candidate, id) (candidate)
#endif

DEVICE void select_row(GLOBAL const Candidate* row, u32 count, u32 first_id, GLOBAL u64* best,
                       u32 k, IN_LOCAL u64* pending, IN_LOCAL u32* pending_count) {
  if (thread_id() == 0) {
    *pending_count = 0;
  }
  u64 kth = best[k - 1];
  for (u32 base = 0; base < count; base += THREADS * READS) {
    u64 keys[READS];
    UNROLL for (u32 i = 0; i < READS; i++) {
      u32 column = base + i * THREADS + thread_id();
      keys[i] = column < count ? candidate_key(row[column], first_id + column) : NO_KEY;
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
                     u32 width, GLOBAL u64* lists, u32 first_list, u32 k) {
  LOCAL u64 pending[CAPACITY];
  LOCAL u32 pending_count[1];
  u32 left = min(group_id() % segments * width, columns);
  select_row(matrix + (u64)(group_id() / segments) * pitch + left, min(width, columns - left),
             first_id + left, lists + (u64)(first_list + group_id()) * k, k, pending,
             pending_count);
}

#else

// One group a row of keys. A row that overflowed is left out.
KERNEL select_keys(GLOBAL const u64* keys, u32 capacity, GLOBAL const u32* counts,
                   GLOBAL u64* lists, u32 first_list, u32 k) {
  LOCAL u64 pending[CAPACITY];
  LOCAL u32 pending_count[1];
  u32 count = counts[group_id()] <= capacity ? counts[group_id()] : 0;
  select_row(keys + (u64)group_id() * capacity, count, 0,
             lists + (u64)(first_list + group_id()) * k, k, pending, pending_count);
}

#endif
