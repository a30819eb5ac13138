// One thread's k best keys, for k up to SLOTS: sorted in registers, or with HEAP in local memory.
// They start as k copies of a limit.
#include "spatial/query_box.h"

#ifdef HEAP
// A heap with ARITY children a node and its worst key first. Slots past k hold 0, which sinks.
// Consecutive threads' slots are adjacent, so no two threads meet in a bank.
#define ARITY 4
#define BEST_WORDS (SLOTS * THREADS)

typedef struct {
  IN_LOCAL u64* heap;
  u64 worst;
} Best;

DEVICE void best_start(Best* best, u32 k, u64 limit, IN_LOCAL u64* shared) {
  best->heap = shared + thread_id();
  best->worst = limit;
  for (u32 slot = 1; slot < SLOTS; slot++) {
    best->heap[slot * THREADS] = slot < k ? limit : 0;
  }
}

DEVICE u64 best_limit(const Best* best) { return best->worst; }

// Puts a key in place of the worst.
DEVICE void best_add(Best* best, u64 key) {
  u32 hole = 0;
  while (ARITY * hole + 1 < SLOTS) {
    u32 first = ARITY * hole + 1;
    u32 child = first;
    u64 largest = best->heap[first * THREADS];
    UNROLL for (u32 i = 1; i < ARITY; i++) {
      u64 other = best->heap[(first + i) * THREADS];
      child = other > largest ? first + i : child;
      largest = max(largest, other);
    }
    if (largest <= key) {
      break;
    }
    best->heap[hole * THREADS] = largest;
    hole = child;
  }
  best->heap[hole * THREADS] = key;
  best->worst = best->heap[0];
}

DEVICE void best_write(Best* best, u32 k, GLOBAL u64* list) {
  for (u32 left = k; left > 0; left--) {
    list[left - 1] = best->worst;
    best_add(best, 0);
  }
}
#else
// Ascending. The slots before the last k hold 0, so the worst key is always in the same register.
#define BEST_WORDS 1

typedef struct {
  u64 keys[SLOTS];
} Best;

DEVICE void best_start(Best* best, u32 k, u64 limit, IN_LOCAL u64* shared) {
  UNROLL for (u32 slot = 0; slot < SLOTS; slot++) {
    best->keys[slot] = slot + k < SLOTS ? 0 : limit;
  }
}

DEVICE u64 best_limit(const Best* best) { return best->keys[SLOTS - 1]; }

DEVICE void best_add(Best* best, u64 key) {
  bool moves = true;
  UNROLL for (u32 slot = SLOTS - 1; slot > 0; slot--) {
    bool before = key < best->keys[slot - 1];
    best->keys[slot] = before ? best->keys[slot - 1] : moves ? key : best->keys[slot];
    moves = before;
  }
  best->keys[0] = moves ? key : best->keys[0];
}

DEVICE void best_write(Best* best, u32 k, GLOBAL u64* list) {
  UNROLL for (u32 slot = 0; slot < SLOTS; slot++) {
    if (slot + k >= SLOTS) {
      list[slot + k - SLOTS] = best->keys[slot];
    }
  }
}
#endif
