// A radix sort that reads the keys once a pass, after Adinets and Merrill's Onesweep. One launch
// first makes the histograms of all digits. In each pass a group then sorts one tile by
// sort/scatter.h, and learns by decoupled look-back how many keys of each digit lie in earlier
// tiles. The thread that owns a digit reads that digit's status words backwards, adding them up,
// until it meets an inclusive one:
//
//   tile      0              1              2              3
//   status    INCLUSIVE 5    INCLUSIVE 9    AGGREGATE 2    AGGREGATE 4
//                            ^--------------^------------- tile 3 finds 2 + 9 keys before its own,
//                                                          and then publishes INCLUSIVE 15
//
// Groups take tiles from a counter as they start, so none waits for a group that has not started.

#include "sort/key.h"

#define CLASS_BITS 8
#define PASSES (KEY_BITS / 8)

// A status word is 0 until it is published. Then it is a flag and a count: of the tile's own keys
// (aggregate), or of those and all earlier tiles' keys (inclusive).
#define FLAG_AGGREGATE (1u << 30)
#define FLAG_INCLUSIVE (1u << 31)
#define COUNT_MASK (FLAG_AGGREGATE - 1)

// The status words that are read at once, to overlap the latency of the loads.
#define LOOKBACK_WINDOW 4

typedef struct {
  u32 shift, tile;
  // This pass's part of the scanned histograms, and its status words by tile and digit.
  GLOBAL const u32* starts;
  GLOBAL volatile u32* status;
} Router;

DEVICE u32 class_of(Key key, Router router) { return digit_of(key, router.shift); }

DEVICE void publish_count(u32 digit, u32 count, Router router) {
  router.status[router.tile * 256 + digit] = count | FLAG_AGGREGATE;
}

DEVICE u32 target_of(u32 digit, u32 count, Router router) {
  u32 start = router.starts[digit] - router.starts[0];
  u32 before = 0;
  for (u32 unread = router.tile; unread > 0;) {
    u32 words[LOOKBACK_WINDOW];
    UNROLL for (u32 i = 0; i < LOOKBACK_WINDOW; i++) {
      words[i] = i < unread ? router.status[(unread - 1 - i) * 256 + digit] : 0;
    }
    bool going = true;
    UNROLL for (u32 i = 0; i < LOOKBACK_WINDOW; i++) {
      going = going && words[i] != 0 && unread > 0;
      if (going) {
        before += words[i] & COUNT_MASK;
        unread = words[i] >= FLAG_INCLUSIVE ? 0 : unread - 1;
      }
    }
  }
  router.status[router.tile * 256 + digit] = (before + count) | FLAG_INCLUSIVE;
  return start + before;
}

#include "sort/scatter.h"

// `state` starts as zeros, and has three parts:
//
//   0                 a histogram for each pass, which the host scans before the first pass
//   HISTOGRAM_WORDS   a tile counter for each pass
//   STATUS_START      the status words, by pass, tile and digit
#define HISTOGRAM_WORDS (PASSES * CLASSES)
#define STATUS_START (HISTOGRAM_WORDS + CLASSES)
#define HISTOGRAM_ITEMS 8

KERNEL count_all_digits(GLOBAL const Key* keys, u32 count, GLOBAL u32* state) {
  LOCAL u32 counts[HISTOGRAM_WORDS];
  for (u32 i = thread_id(); i < HISTOGRAM_WORDS; i += THREADS) {
    counts[i] = 0;
  }
  group_barrier();
  for (u32 first = group_id() * THREADS * HISTOGRAM_ITEMS + thread_id(); first < count;
       first += group_count() * THREADS * HISTOGRAM_ITEMS) {
    Key own[HISTOGRAM_ITEMS];
    UNROLL for (u32 i = 0; i < HISTOGRAM_ITEMS; i++) {
      own[i] = first + i * THREADS < count ? keys[first + i * THREADS] : 0;
    }
    UNROLL for (u32 i = 0; i < HISTOGRAM_ITEMS; i++) {
      if (first + i * THREADS < count) {
        UNROLL for (u32 pass = 0; pass < PASSES; pass++) {
          atomic_add_local(&counts[pass * CLASSES + digit_of(own[i], 8 * pass)], 1);
        }
      }
    }
  }
  group_barrier();
  for (u32 i = thread_id(); i < HISTOGRAM_WORDS; i += THREADS) {
    atomic_add_global(&state[i], counts[i]);
  }
}

KERNEL onesweep_pass(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values, u32 count,
                     u32 pass, GLOBAL u32* state, GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  LOCAL ScatterStorage shared[1];
  LOCAL u32 ticket[1];
  if (thread_id() == 0) {
    ticket[0] = atomic_add_global(&state[HISTOGRAM_WORDS + pass], 1);
  }
  group_barrier();
  Router router = {8 * pass, ticket[0], state + pass * CLASSES,
                   state + STATUS_START + pass * group_count() * CLASSES};
  u32 first = router.tile * TILE;
  scatter_tile(keys + first, values + first, has_values, min(count - first, (u32)TILE), router,
               keys_out, values_out, shared);
}
