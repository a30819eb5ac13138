// One group's ascending list of the k best keys, which lives in global memory, so k has no limit.
// The includer appends keys that beat best[k - 1] to `pending`, and now and then flushes them:
//
//   pending (local)   | 7 2 5 |  -- sort_pending -->  | 2 5 7 |
//                                                         | merge_pending
//   best (global)     | 1 4 6 9 |  -----------------------+---->  | 1 2 4 5 |
//
// Both steps merge by Merge Path: each thread finds by binary search where its ITEMS outputs start
// in the two inputs, and merges them in registers. All threads of the group take part.
#include "primitives/keys.h"

// Odd, so that threads' runs start in different banks.
#define ITEMS 9
#define CAPACITY (THREADS * ITEMS)

#include "primitives/merge_path.h"

// Defines `name(a, a_count, b, b_count, diagonal, out)`, which gives one thread the ITEMS keys of
// the merge of two ascending runs that start at position `diagonal`, and NO_KEY past the merge's
// end. Run `a` lies in the address space SPACE and wins ties; `b` is local. It does not
// synchronise.
#define DEFINE_MERGE_PATH(name, SPACE)                                                  \
  DEVICE void name(SPACE const i64* a, u32 a_count, IN_LOCAL const i64* b, u32 b_count, \
                   u32 diagonal, i64* out) {                                            \
    u32 taken;                                                                          \
    MERGE_PATH_SPLIT(taken, a_count, b_count, diagonal, a[i] <= b[j]);                  \
    u32 i = taken;                                                                      \
    u32 j = diagonal - taken;                                                           \
    i64 from_a = i < a_count ? a[i] : (i64)NO_KEY;                                      \
    i64 from_b = j < b_count ? b[j] : (i64)NO_KEY;                                      \
    UNROLL for (u32 item = 0; item < ITEMS; item++) {                                   \
      if (from_a <= from_b) {                                                           \
        out[item] = from_a;                                                             \
        from_a = ++i < a_count ? a[i] : (i64)NO_KEY;                                    \
      } else {                                                                          \
        out[item] = from_b;                                                             \
        from_b = ++j < b_count ? b[j] : (i64)NO_KEY;                                    \
      }                                                                                 \
    }                                                                                   \
  }

DEFINE_MERGE_PATH(merge_local, IN_LOCAL)
DEFINE_MERGE_PATH(merge_global, GLOBAL)

// Sorts `count` keys. All threads take part; it ends with a barrier.
DEVICE void sort_pending(IN_LOCAL i64* pending, u32 count) {
  u32 start = thread_id() * ITEMS;
  i64 keys[ITEMS];
  if (start < count) {
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      keys[i] = start + i < count ? pending[start + i] : (i64)NO_KEY;
    }
    UNROLL for (u32 pass = 0; pass < ITEMS; pass++) {
      UNROLL for (u32 i = pass % 2; i + 1 < ITEMS; i += 2) {
        i64 lower = min(keys[i], keys[i + 1]);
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
DEVICE void merge_pending(IN_LOCAL const i64* pending, u32 count, GLOBAL i64* best, u32 k) {
  for (u32 pieces = (k + CAPACITY - 1) / CAPACITY; pieces > 0; pieces--) {
    u32 start = (pieces - 1) * CAPACITY + thread_id() * ITEMS;
    i64 keys[ITEMS];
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
