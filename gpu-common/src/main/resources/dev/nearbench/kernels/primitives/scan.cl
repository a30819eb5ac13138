// Sums, prefix sums and compaction of 32-bit words. Each group owns `span` consecutive words, a
// multiple of TILE. No group waits for another: a first launch sums the spans.

#include "primitives/group.h"

#define TILE (THREADS * ITEMS)

KERNEL sum_spans(GLOBAL const u32* words, u32 count, u32 span, GLOBAL u64* sums) {
  LOCAL u64 partial[THREADS];
  u32 first = group_id() * span;
  u32 end = min(count, first + span);
  u64 sum = 0;
  for (u32 base = first + thread_id(); base < end; base += TILE) {
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      sum += base + i * THREADS < end ? words[base + i * THREADS] : 0;
    }
  }
  partial[thread_id()] = sum;
  for (u32 width = THREADS / 2; width > 0; width /= 2) {
    group_barrier();
    if (thread_id() < width) {
      partial[thread_id()] += partial[thread_id() + width];
    }
  }
  if (thread_id() == 0) {
    sums[group_id()] = partial[0];
  }
}

// Writes the sum of the words before each one; `out` may be `words`. If `compacting`, the words are
// 0 or 1, and it lists the rows of the ones instead.
KERNEL scan_spans(GLOBAL const u32* words, u32 count, u32 span, GLOBAL const u64* sums,
                  u32 compacting, GLOBAL u32* out) {
  LOCAL u32 tile[TILE];
  LOCAL u32 scratch[SCAN_WORDS];
  u32 earlier = 0;
  for (u32 group = thread_id(); group < group_id(); group += THREADS) {
    earlier += (u32)sums[group];
  }
  u32 carry;
  group_scan(earlier, scratch, &carry);

  u32 end = min(count, (group_id() + 1) * span);
  for (u32 first = group_id() * span; first < end; first += TILE) {
    u32 loaded[ITEMS];
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      u32 at = i * THREADS + thread_id();
      loaded[i] = first + at < end ? words[first + at] : 0;
    }
    UNROLL for (u32 i = 0; i < ITEMS; i++) { tile[i * THREADS + thread_id()] = loaded[i]; }
    group_barrier();
    IN_LOCAL u32* own = tile + thread_id() * ITEMS;
    u32 sum = 0;
    UNROLL for (u32 i = 0; i < ITEMS; i++) { sum += own[i]; }
    u32 total;
    sum = carry + group_scan(sum, scratch, &total);
    carry += total;
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      u32 word = own[i];
      own[i] = sum;
      sum += word;
    }
    group_barrier();
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      u32 at = i * THREADS + thread_id();
      if (compacting ? loaded[i] != 0 : first + at < end) {
        out[compacting ? tile[at] : first + at] = compacting ? first + at : tile[at];
      }
    }
  }
}
