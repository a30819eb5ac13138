// The columns of the k smallest scores in a row, in order. One group of 32 threads takes each row.
// WIDTH is a power of two, at least 64 and at least 2 k.
#include "primitives/keys.h"

// The float4 loads that a thread tests at once.
#define LOADS 8
#define KEYS_PER_THREAD (WIDTH / THREADS)

// Sorts `count` distinct keys, after which all are NO_KEY. A key's place is the number of keys
// below it: more comparisons than a network makes, but none waits for another. It starts and ends
// with a barrier.
DEVICE void rank_sort(IN_LOCAL i64* keys, u32 count) {
  i64 own[KEYS_PER_THREAD];
  u32 places[KEYS_PER_THREAD];
  group_barrier();
  UNROLL for (u32 i = 0; i < KEYS_PER_THREAD; i++) {
    own[i] = keys[i * THREADS + thread_id()];
    places[i] = 0;
  }
  for (u32 first = 0; first < count; first += 4) {
    UNROLL for (u32 other = 0; other < 4; other++) {
      i64 key = keys[first + other];
      UNROLL for (u32 i = 0; i < KEYS_PER_THREAD; i++) { places[i] += key < own[i]; }
    }
  }
  group_barrier();
  UNROLL for (u32 i = 0; i < KEYS_PER_THREAD; i++) {
    if (i * THREADS + thread_id() < count) {
      keys[places[i]] = own[i];
    }
  }
  group_barrier();
}

// Sorts all WIDTH keys by a bitonic network, for when rank_sort would make too many comparisons.
DEVICE void bitonic_sort(IN_LOCAL i64* keys) {
  UNROLL for (u32 run = 2; run <= WIDTH; run *= 2) {
    UNROLL for (u32 gap = run / 2; gap > 0; gap /= 2) {
      group_barrier();
      _Pragma("unroll 1") for (u32 base = 0; base < WIDTH / 2; base += THREADS) {
        u32 pair = base + thread_id();
        u32 low = 2 * pair - (pair & (gap - 1));
        i64 one = keys[low];
        i64 other = keys[low + gap];
        if ((one > other) == ((low & run) == 0)) {
          keys[low] = other;
          keys[low + gap] = one;
        }
      }
    }
  }
  group_barrier();
}

// Loads four columns, or the row's last four if `column` is past them. Padding repeats the last
// column's score.
DEVICE float4 four_at(GLOBAL const float* row, u32 column, u32 columns) {
  return *(GLOBAL const float4*)(row + min(column, (columns - 1) & ~3u));
}

// Counts the keys up to a bound, and lists as many as fit. Columns are tested first and listed
// after, so that no load waits for an atomic addition.
DEVICE void list_within(GLOBAL const float* row, u32 columns, i64 bound, IN_LOCAL i64* keys,
                        IN_LOCAL u32* count) {
  float max_score = signed_key_score(bound);
  for (u32 first = 4 * thread_id(); first < columns; first += 4 * THREADS * LOADS) {
    u32 passed = 0;
    UNROLL for (u32 i = 0; i < LOADS; i++) {
      float4 four = four_at(row, first + 4 * THREADS * i, columns);
      passed |= ((u32)(four.x <= max_score) | (u32)(four.y <= max_score) << 1 |
                 (u32)(four.z <= max_score) << 2 | (u32)(four.w <= max_score) << 3)
                << 4 * i;
    }
    for (; passed != 0; passed &= passed - 1) {
      u32 column = first + lowest_bit(passed) / 4 * 4 * THREADS + lowest_bit(passed) % 4;
      i64 key = column < columns ? make_signed_key(row[column], column) : (i64)NO_KEY;
      u32 place = key <= bound ? atomic_add_local(count, 1) : WIDTH;
      if (place < WIDTH) {
        keys[place] = key;
      }
    }
  }
}

// Splits the row into WIDTH disjoint sets of columns. The k-th smallest of their minima bounds the
// k-th score, and so few columns lie within that bound that one more sort nearly always ends the
// work. If they overflow `keys`, those that did fit give a tighter bound to try again with.
KERNEL smallest_columns(GLOBAL const float* matrix, u32 pitch, u32 columns, u32 k,
                        GLOBAL u32* entries, u32 first_row) {
  LOCAL i64 keys[WIDTH];
  LOCAL u32 passed[1];
  GLOBAL const float* row = matrix + (u64)group_id() * pitch;
  for (u32 set = thread_id(); set < WIDTH; set += THREADS) {
    float min_score = INFINITE;
    _Pragma("unroll 4") for (u32 column = 4 * set; column < columns; column += 4 * WIDTH) {
      float4 four = four_at(row, column, columns);
      min_score = fmin(min_score, fmin(fmin(four.x, four.y), fmin(four.z, four.w)));
    }
    keys[set] = make_signed_key(min_score, ~set);
  }
  u32 count = WIDTH + 1;
  while (true) {
    if (WIDTH <= 128) {
      rank_sort(keys, min(count, (u32)WIDTH));
    } else {
      bitonic_sort(keys);
    }
    if (count <= WIDTH) {
      break;
    }
    i64 bound = keys[k - 1];
    group_barrier();
    for (u32 place = thread_id(); place < WIDTH; place += THREADS) {
      keys[place] = NO_KEY;
    }
    if (thread_id() == 0) {
      *passed = 0;
    }
    group_barrier();
    list_within(row, columns, bound, keys, passed);
    group_barrier();
    count = *passed;
  }
  for (u32 rank = thread_id(); rank < k; rank += THREADS) {
    entries[(u64)(first_row + group_id()) * k + rank] = (u32)keys[rank];
  }
}
