// A radix sort that reads the keys once a pass, after Adinets and Merrill's Onesweep. A tile learns
// how many keys of each digit came before it by looking back at what earlier tiles have announced.
// Tiles are handed out in the order that groups start, so no group waits for one that has not.

#include "sort/key.h"

#define CLASS_BITS 8
#define PASSES (KEY_BITS / 8)

// An announcement is a count under one of these; 0 is none yet.
#define OWN_COUNT (1u << 30)
#define RUNNING_COUNT (1u << 31)
#define COUNT_MASK (OWN_COUNT - 1)

// Announcements that are read at once, since each read takes far longer than a tile's turn.
#define WINDOW 4

typedef struct {
  u32 shift, tile;
  // This pass's part of the scanned histograms, and its announcements by tile and digit.
  GLOBAL const u32* starts;
  GLOBAL volatile u32* board;
} Router;

DEVICE u32 class_of(Key key, Router router) { return digit_of(key, router.shift); }

DEVICE void announce(u32 digit, u32 count, Router router) {
  router.board[router.tile * 256 + digit] = count | OWN_COUNT;
}

DEVICE u32 target_of(u32 digit, u32 count, Router router) {
  u32 start = router.starts[digit] - router.starts[0];
  u32 before = 0;
  for (u32 unread = router.tile; unread > 0;) {
    u32 words[WINDOW];
    UNROLL for (u32 i = 0; i < WINDOW; i++) {
      words[i] = i < unread ? router.board[(unread - 1 - i) * 256 + digit] : 0;
    }
    bool going = true;
    UNROLL for (u32 i = 0; i < WINDOW; i++) {
      going = going && words[i] != 0 && unread > 0;
      if (going) {
        before += words[i] & COUNT_MASK;
        unread = words[i] >= RUNNING_COUNT ? 0 : unread - 1;
      }
    }
  }
  router.board[router.tile * 256 + digit] = (before + count) | RUNNING_COUNT;
  return start + before;
}

#include "sort/scatter.h"

// The state is zeroed, and holds for each pass a histogram, then a ticket for each, then a board.
#define TICKETS (PASSES * CLASSES)
#define BOARDS (TICKETS + CLASSES)
#define COUNTED 8

KERNEL count_all_digits(GLOBAL const Key* keys, u32 count, GLOBAL u32* state) {
  LOCAL u32 counts[TICKETS];
  for (u32 i = thread_id(); i < TICKETS; i += THREADS) {
    counts[i] = 0;
  }
  group_barrier();
  for (u32 first = group_id() * THREADS * COUNTED + thread_id(); first < count;
       first += group_count() * THREADS * COUNTED) {
    Key own[COUNTED];
    UNROLL for (u32 i = 0; i < COUNTED; i++) {
      own[i] = first + i * THREADS < count ? keys[first + i * THREADS] : 0;
    }
    UNROLL for (u32 i = 0; i < COUNTED; i++) {
      if (first + i * THREADS < count) {
        UNROLL for (u32 pass = 0; pass < PASSES; pass++) {
          atomic_add_local(&counts[pass * CLASSES + digit_of(own[i], 8 * pass)], 1);
        }
      }
    }
  }
  group_barrier();
  for (u32 i = thread_id(); i < TICKETS; i += THREADS) {
    atomic_add_global(&state[i], counts[i]);
  }
}

KERNEL sweep(GLOBAL const Key* keys, GLOBAL const u32* values, u32 paired, u32 count, u32 pass,
             GLOBAL u32* state, GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  LOCAL Scatter shared[1];
  LOCAL u32 ticket[1];
  if (thread_id() == 0) {
    ticket[0] = atomic_add_global(&state[TICKETS + pass], 1);
  }
  group_barrier();
  Router router = {8 * pass, ticket[0], state + pass * CLASSES,
                   state + BOARDS + pass * group_count() * CLASSES};
  u32 first = router.tile * TILE;
  scatter_tile(keys + first, values + first, paired, min(count - first, (u32)TILE), router,
               keys_out, values_out, shared);
}
