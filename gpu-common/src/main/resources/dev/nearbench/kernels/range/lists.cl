// Sorts the lists of some queries, which lie one after another, with a thread for each key. Keys
// are distinct, so a key's place is the number of lower ones. Long and short lists cost alike.
// `offsets` may wrap; the keys start with the list of query `first`.
#include "range/list.h"

// Lowers `longest_complement`, which starts as all ones, to the complement of the longest count
// above RUN.
KERNEL find_longest(GLOBAL const u32* counts, u32 queries, GLOBAL u32* longest_complement) {
  if (global_id() < queries && counts[global_id()] > RUN) {
    atomic_min_global(longest_complement, ~counts[global_id()]);
  }
}

// Sorts each list in runs of RUN.
KERNEL sort_runs(GLOBAL const u64* keys, u32 count, GLOBAL const u32* offsets, u32 first,
                 u32 queries, GLOBAL u64* sorted) {
  if (global_id() < count) {
    u32 place = (u32)global_id();
    List list = list_with(place, offsets + first, queries);
    u32 start = place - (place - list.start) % RUN;
    u32 end = min(start + RUN, list.start + list.count);
    u64 key = keys[place];
    u32 lower = 0;
    for (u32 other = start; other < end; other++) {
      lower += keys[other] < key;
    }
    sorted[start + lower] = key;
  }
}

// Merges each list's runs of a length, a power of two, in pairs.
KERNEL merge_runs(GLOBAL const u64* keys, u32 count, GLOBAL const u32* offsets, u32 first,
                  u32 queries, u32 run, GLOBAL u64* merged) {
  if (global_id() < count) {
    List list = list_with((u32)global_id(), offsets + first, queries);
    u32 place = (u32)global_id() - list.start;
    u32 other = min((place & ~(run - 1)) ^ run, list.count);
    u64 key = keys[global_id()];
    u32 lower = 0;
    for (u32 high = min(run, list.count - other); lower < high;) {
      u32 middle = lower + (high - lower) / 2;
      if (keys[list.start + other + middle] < key) {
        lower = middle + 1;
      } else {
        high = middle;
      }
    }
    merged[list.start + (place & ~run) + lower] = key;
  }
}

// Copies the first k keys of each list to the kNN result.
KERNEL take_first(GLOBAL const u64* keys, GLOBAL const u32* offsets, u32 first, u32 queries, u32 k,
                  GLOBAL u64* lists) {
  if (global_id() < (u64)queries * k) {
    u32 query = first + (u32)global_id() / k;
    u32 rank = (u32)global_id() % k;
    lists[(u64)query * k + rank] = keys[offsets[query] - offsets[first] + rank];
  }
}
