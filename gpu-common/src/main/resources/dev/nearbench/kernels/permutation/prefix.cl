// From a row of distances to the pivots, the places of the nearest, in order. One group of 32 a
// row. WIDTH is a power of two, at least 64 and at least twice the prefix.
#include "knn/keys.h"

// Bitonic sort. It starts and ends with a barrier.
DEVICE void sort_keys(IN_LOCAL u64* keys) {
  UNROLL for (u32 run = 2; run <= WIDTH; run *= 2) {
    UNROLL for (u32 gap = run / 2; gap > 0; gap /= 2) {
      group_barrier();
      _Pragma("unroll 1") for (u32 base = 0; base < WIDTH / 2; base += THREADS) {
        u32 pair = base + thread_id();
        u32 low = 2 * pair - (pair & (gap - 1));
        u64 one = keys[low];
        u64 other = keys[low + gap];
        if ((one > other) == ((low & run) == 0)) {
          keys[low] = other;
          keys[low + gap] = one;
        }
      }
    }
  }
  group_barrier();
}

// The least of WIDTH disjoint sets of columns bound the prefix's last distance, and so few others
// lie within that bound that one more sort nearly always ends the work. If they overflow, those
// that did fit give a lower bound to try again with.
KERNEL select_prefixes(GLOBAL const float* matrix, u32 pitch, u32 pivots, u32 prefix,
                       GLOBAL u32* entries, u32 first_row) {
  LOCAL u64 keys[WIDTH];
  LOCAL u32 passed[1];
  GLOBAL const float* row = matrix + (u64)group_id() * pitch;
  for (u32 set = thread_id(); set < WIDTH; set += THREADS) {
    float least = INFINITE;
    _Pragma("unroll 8") for (u32 column = set; column < pivots; column += WIDTH) {
      least = fmin(least, row[column]);
    }
    keys[set] = make_key(least, ~0u);
  }
  u32 count = WIDTH + 1;
  while (true) {
    sort_keys(keys);
    if (count <= WIDTH) {
      break;
    }
    u64 bound = keys[prefix - 1];
    group_barrier();
    for (u32 place = thread_id(); place < WIDTH; place += THREADS) {
      keys[place] = NO_KEY;
    }
    if (thread_id() == 0) {
      *passed = 0;
    }
    group_barrier();
    _Pragma("unroll 8") for (u32 column = thread_id(); column < pivots; column += THREADS) {
      u64 key = make_key(row[column], column);
      if (key <= bound) {
        u32 place = atomic_add_local(passed, 1);
        if (place < WIDTH) {
          keys[place] = key;
        }
      }
    }
    group_barrier();
    count = *passed;
  }
  for (u32 rank = thread_id(); rank < prefix; rank += THREADS) {
    entries[(u64)(first_row + group_id()) * prefix + rank] = (u32)keys[rank];
  }
}
