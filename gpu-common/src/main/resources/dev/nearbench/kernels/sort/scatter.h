// One group moves a tile of keys and values to their classes, stably. A class is a digit for radix
// sort, and a range between pivots for quicksort.
//
//   1. Each warp ranks its own consecutive keys within their classes.
//   2. A scan of counts[warp][class], class by class, gives every key its place in `staged`:
//
//        | class 0                  | class 1                  | ...
//        | warp 0 | warp 1 | ...    | warp 0 | warp 1 | ...    |
//
//   3. Consecutive threads copy `staged` to the output, so that a class's stores coalesce.
//   4. The values take the same route.
//
// The includer defines CLASS_BITS, a type `Router`, and:
//   class_of(key, router)
//   publish_count(label, count, router), called with the tile's number of keys in a class
//   target_of(label, count, router), called later, which returns the output row of the first
// With KEEP_CLASSES a key's class is stored rather than computed a second time.

#include "primitives/group.h"
#include "sort/key.h"

#define TILE (THREADS * ITEMS)
#define CLASSES (1u << CLASS_BITS)
// The consecutive classes that each thread owns. Threads past the last class own none.
#define OWN_CLASSES ((CLASSES + THREADS - 1) / THREADS)
#define own_class(i) (thread_id() * OWN_CLASSES + (i))

typedef struct {
  // The tile in class order, so that each class leaves in one run of stores.
  Key staged[TILE];
  // Each class's first output row, minus its start in `staged`.
  u32 shifts[CLASSES];
  u32 scratch[SCAN_WORDS];
  u16 counts[WARPS][CLASSES];
#ifdef KEEP_CLASSES
  u8 classes[TILE];
#endif
} ScatterStorage;

// Returns how many of its warp's earlier keys are in the class, and counts this one.
DEVICE u32 rank_in_warp(u32 label, IN_LOCAL ScatterStorage* shared) {
#ifndef NVIDIA
  // With no ballot, the lanes of a class meet in a word of `staged`, which is not yet in use.
  IN_LOCAL u32* lanes = (IN_LOCAL u32*)shared->staged + warp_id() * CLASSES + label;
  atomic_or_local(lanes, 1u << lane_id());
  warp_barrier();
  u32 peers = *lanes;
#else
  u32 peers = warp_match(label, CLASS_BITS);
#endif
  u32 earlier = shared->counts[warp_id()][label];
  u32 lower = popcount(peers & ((1u << lane_id()) - 1));
  warp_barrier();
  if (lower == 0) {
    shared->counts[warp_id()][label] = earlier + popcount(peers);
#ifndef NVIDIA
    *lanes = 0;
#endif
  }
  warp_barrier();
  return earlier + lower;
}

// Turns each warp's counts into the places where its keys start, and gives the size of each of the
// thread's own classes.
DEVICE void place_classes(Router router, u32* sizes, IN_LOCAL ScatterStorage* shared) {
  u32 sum = 0;
  UNROLL for (u32 i = 0; i < OWN_CLASSES; i++) {
    sizes[i] = 0;
    if (own_class(i) < CLASSES) {
      UNROLL for (u32 warp = 0; warp < WARPS; warp++) {
        sizes[i] += shared->counts[warp][own_class(i)];
      }
      publish_count(own_class(i), sizes[i], router);
    }
    sum += sizes[i];
  }
  u32 total;
  u32 place = group_scan(sum, shared->scratch, &total);
  UNROLL for (u32 i = 0; i < OWN_CLASSES; i++) {
    if (own_class(i) < CLASSES) {
      UNROLL for (u32 warp = 0; warp < WARPS; warp++) {
        u32 count = shared->counts[warp][own_class(i)];
        shared->counts[warp][own_class(i)] = place;
        place += count;
      }
    }
  }
}

DEVICE void scatter_tile(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values,
                         u32 count, Router router, GLOBAL Key* keys_out, GLOBAL u32* values_out,
                         IN_LOCAL ScatterStorage* shared) {
  // Each warp takes consecutive keys, so ranking warp by warp keeps their order.
  u32 first = warp_id() * 32 * ITEMS + lane_id();
  Key own[ITEMS];
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    own[i] = first + 32 * i < count ? keys[first + 32 * i] : 0;
  }
  for (u32 label = lane_id(); label < CLASSES; label += 32) {
    shared->counts[warp_id()][label] = 0;
#ifndef NVIDIA
    ((IN_LOCAL u32*)shared->staged)[warp_id() * CLASSES + label] = 0;
#endif
  }
  warp_barrier();

  // Each key's class in the high 16 bits, and its rank in the low. Padding ranks last of all, and
  // so is never written.
  u32 places[ITEMS];
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    places[i] = first + 32 * i < count ? class_of(own[i], router) : CLASSES - 1;
  }
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    places[i] = places[i] << 16 | rank_in_warp(places[i], shared);
  }
  group_barrier();
  u32 sizes[OWN_CLASSES];
  place_classes(router, sizes, shared);
  group_barrier();

  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    u32 label = places[i] >> 16;
    places[i] = (places[i] & 0xffff) + shared->counts[warp_id()][label];
    shared->staged[places[i]] = own[i];
#ifdef KEEP_CLASSES
    shared->classes[places[i]] = label;
#endif
  }
  u32 own_values[ITEMS];
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    own_values[i] = has_values && first + 32 * i < count ? values[first + 32 * i] : 0;
  }
  UNROLL for (u32 i = 0; i < OWN_CLASSES; i++) {
    if (own_class(i) < CLASSES) {
      shared->shifts[own_class(i)] =
          target_of(own_class(i), sizes[i], router) - shared->counts[0][own_class(i)];
    }
  }
  group_barrier();

  u32 rows[ITEMS];
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    u32 at = i * THREADS + thread_id();
    Key key = shared->staged[at];
#ifdef KEEP_CLASSES
    rows[i] = shared->shifts[shared->classes[at]] + at;
#else
    rows[i] = shared->shifts[class_of(key, router)] + at;
#endif
    if (at < count) {
      keys_out[rows[i]] = key;
    }
  }
  group_barrier();
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    if (has_values) {
      shared->staged[places[i]] = own_values[i];
    }
  }
  group_barrier();
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    u32 at = i * THREADS + thread_id();
    if (has_values && at < count) {
      values_out[rows[i]] = (u32)shared->staged[at];
    }
  }
}
