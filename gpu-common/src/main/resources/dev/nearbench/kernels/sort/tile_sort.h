// Stable merging and sorting of up to SORT_TILE keys by one group, in local memory. SORT_ITEMS is
// odd, so that threads' runs start in different banks.

#include "primitives/merge_path.h"
#include "sort/key.h"

#define SORT_TILE (THREADS * SORT_ITEMS)

typedef struct {
  // Ordered keys. A merge may read one past the last.
  Key keys[SORT_TILE + 1];
  // For each place of the output, the place of the input that it comes from.
  u16 sources[SORT_TILE];
} SortStorage;

// Gives a thread the SORT_ITEMS keys, and their places, that follow `diagonal` in the merge of the
// runs from `left` to `middle` and from `middle` to `right`. Past the end they mean nothing.
DEVICE void merge_items(IN_LOCAL const Key* keys, u32 left, u32 middle, u32 right, u32 diagonal,
                        Key* merged, u32* places) {
  u32 taken;
  MERGE_PATH_SPLIT(taken, middle - left, right - middle, diagonal,
                   keys[left + i] <= keys[middle + j]);
  u32 a = left + taken;
  u32 b = middle + diagonal - taken;
  Key from_a = keys[a];
  Key from_b = keys[b];
  UNROLL for (u32 item = 0; item < SORT_ITEMS; item++) {
    bool first = b >= right || (a < middle && from_a <= from_b);
    merged[item] = first ? from_a : from_b;
    places[item] = min(first ? a++ : b++, (u32)SORT_TILE - 1);
    Key next = keys[places[item] + 1];
    from_a = first ? next : from_a;
    from_b = first ? from_b : next;
  }
}

// Sorts the first `count` of `shared->keys` and notes their sources. It starts and ends with a
// barrier.
DEVICE void sort_local(u32 count, IN_LOCAL SortStorage* shared) {
  u32 start = thread_id() * SORT_ITEMS;
  Key keys[SORT_ITEMS];
  u32 sources[SORT_ITEMS];
  group_barrier();
  if (start < count) {
    UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
      keys[i] = start + i < count ? shared->keys[start + i] : LAST_KEY;
      sources[i] = start + i;
    }
    // Exchanging only neighbours keeps equal keys in order.
    UNROLL for (u32 pass = 0; pass < SORT_ITEMS; pass++) {
      UNROLL for (u32 i = pass % 2; i + 1 < SORT_ITEMS; i += 2) {
        bool exchange = keys[i] > keys[i + 1];
        Key key = keys[i];
        u32 source = sources[i];
        keys[i] = min(key, keys[i + 1]);
        keys[i + 1] = max(key, keys[i + 1]);
        sources[i] = exchange ? sources[i + 1] : source;
        sources[i + 1] = exchange ? source : sources[i + 1];
      }
    }
    UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
      shared->keys[start + i] = keys[i];
      shared->sources[start + i] = sources[i];
    }
  }
  group_barrier();

  for (u32 sharing = 1; sharing * SORT_ITEMS < count; sharing *= 2) {
    if (start < count) {
      u32 left = (thread_id() & ~(2 * sharing - 1)) * SORT_ITEMS;
      u32 middle = min(left + sharing * SORT_ITEMS, count);
      merge_items(shared->keys, left, middle, min(middle + sharing * SORT_ITEMS, count),
                  start - left, keys, sources);
      UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) { sources[i] = shared->sources[sources[i]]; }
    }
    group_barrier();
    if (start < count) {
      UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
        shared->keys[start + i] = keys[i];
        shared->sources[start + i] = sources[i];
      }
    }
    group_barrier();
  }
}

// Defines `name(own, count, out, shared)`, which writes what the threads hold, item i of each from
// place i * THREADS + thread_id(), in the order of `shared->sources`. It ends with a barrier.
#define DEFINE_WRITE_IN_ORDER(name, Type)                                                        \
  DEVICE void name(const Type* own, u32 count, GLOBAL Type* out, IN_LOCAL SortStorage* shared) { \
    UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {                                                \
      shared->keys[i * THREADS + thread_id()] = own[i];                                          \
    }                                                                                            \
    group_barrier();                                                                             \
    UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {                                                \
      u32 at = i * THREADS + thread_id();                                                        \
      if (at < count) {                                                                          \
        out[at] = (Type)shared->keys[shared->sources[at]];                                       \
      }                                                                                          \
    }                                                                                            \
    group_barrier();                                                                             \
  }

DEFINE_WRITE_IN_ORDER(write_keys, Key)
DEFINE_WRITE_IN_ORDER(write_values, u32)

// Sorts `count` keys and their values. The output may be the input.
DEVICE void sort_tile(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values, u32 count,
                      GLOBAL Key* keys_out, GLOBAL u32* values_out, IN_LOCAL SortStorage* shared) {
  UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
    u32 at = i * THREADS + thread_id();
    shared->keys[at] = ordered(at < count ? keys[at] : 0);
  }
  sort_local(count, shared);
  // Ordering a float forgets which NaN it was, so the keys are read again.
  Key own[SORT_ITEMS];
  u32 own_values[SORT_ITEMS];
  UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
    u32 at = i * THREADS + thread_id();
    own[i] = at < count ? keys[at] : 0;
    own_values[i] = has_values && at < count ? values[at] : 0;
  }
  write_keys(own, count, keys_out, shared);
  write_values(own_values, has_values ? count : 0, values_out, shared);
}
