// One pass of a radix sort for any device, on the 8-bit digit at `shift`: count, scan, scatter. A
// tile's keys of one digit go to the sum of its entry in `within` and its chunk's scanned entry in
// `chunks`.

#include "sort/key.h"

#define CLASS_BITS 8

typedef struct {
  u32 shift;
  // The entries for digit 0 of this tile, and of its chunk.
  GLOBAL const u32* within;
  GLOBAL const u32* chunk;
  u32 chunk_count;
} Router;

DEVICE u32 class_of(Key key, Router router) { return digit_of(key, router.shift); }

DEVICE void publish_count(u32 digit, u32 count, Router router) {}

DEVICE u32 target_of(u32 digit, u32 count, Router router) {
  return router.within[digit] + router.chunk[digit * router.chunk_count];
}

#include "sort/scatter.h"

// A group counts a chunk of `run` tiles, which keeps the table that must be scanned small.
KERNEL count_digits(GLOBAL const Key* keys, u32 count, u32 shift, u32 run, GLOBAL u32* within,
                    GLOBAL u32* chunks) {
  LOCAL u32 counts[CLASSES];
  for (u32 digit = thread_id(); digit < CLASSES; digit += THREADS) {
    counts[digit] = 0;
  }
  u32 end = min((group_id() + 1) * run, (count + TILE - 1) / TILE);
  for (u32 tile = group_id() * run; tile < end; tile++) {
    u32 first = tile * TILE + thread_id();
    Key own[ITEMS];
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      own[i] = first + i * THREADS < count ? keys[first + i * THREADS] : 0;
    }
    for (u32 digit = thread_id(); digit < CLASSES; digit += THREADS) {
      within[tile * CLASSES + digit] = counts[digit];
    }
    group_barrier();
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      if (first + i * THREADS < count) {
        atomic_add_local(&counts[digit_of(own[i], shift)], 1);
      }
    }
    group_barrier();
  }
  for (u32 digit = thread_id(); digit < CLASSES; digit += THREADS) {
    chunks[digit * group_count() + group_id()] = counts[digit];
  }
}

KERNEL scatter_digits(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values, u32 count,
                      u32 shift, u32 run, GLOBAL const u32* within, GLOBAL const u32* chunks,
                      GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  LOCAL ScatterStorage shared[1];
  Router router = {shift, within + group_id() * CLASSES, chunks + group_id() / run,
                   (group_count() + run - 1) / run};
  u32 first = group_id() * TILE;
  scatter_tile(keys + first, values + first, has_values, min(count - first, (u32)TILE), router,
               keys_out, values_out, shared);
}
