// One group's ascending list of the k best keys, which lives in global memory, so k has no limit.
// New keys gather in local memory, are sorted, and merge into the list by Merge Path.
#include "knn/keys.h"

// Odd, so that threads' runs start in different banks.
#define ITEMS 9
#define CAPACITY (THREADS * ITEMS)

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
