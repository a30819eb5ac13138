// Merge sort: tiles sorted in local memory, then merged in pairs of runs by Merge Path. Each group
// of a merge writes one tile of the output.

#include "sort/tile_sort.h"

KERNEL sort_tiles(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values, u32 count,
                  GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  LOCAL SortStorage shared[1];
  u32 first = group_id() * SORT_TILE;
  sort_tile(keys + first, values + first, has_values, min(count - first, (u32)SORT_TILE),
            keys_out + first, values_out + first, shared);
}

// Merges a few sorted tiles in one launch: a key's row is the number of keys that go before it in
// each tile. The searches of SEARCHES tiles run in step, so that their loads overlap.
#define SEARCHES 8
KERNEL rank_tiles(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values, u32 count,
                  GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  if (global_id() < count) {
    u32 own = (u32)global_id();
    Key key = ordered(keys[own]);
    u32 row = 0;
    for (u32 first = 0; first < count; first += SEARCHES * SORT_TILE) {
      u32 before[SEARCHES];
      UNROLL for (u32 i = 0; i < SEARCHES; i++) { before[i] = 0; }
      for (u32 step = 1u << (31 - clz((u32)SORT_TILE)); step > 0; step /= 2) {
        UNROLL for (u32 i = 0; i < SEARCHES; i++) {
          u32 other = first + i * SORT_TILE + before[i] + step - 1;
          bool inside = before[i] + step <= SORT_TILE && other < count;
          Key other_key = ordered(keys[inside ? other : own]);
          before[i] += inside && (other_key < key || (other_key == key && other < own)) ? step : 0;
        }
      }
      UNROLL for (u32 i = 0; i < SEARCHES; i++) { row += before[i]; }
    }
    keys_out[row] = keys[own];
    if (has_values) {
      values_out[row] = values[own];
    }
  }
}

// The two runs that a tile of the output comes from.
typedef struct {
  u32 a_first, a_count, b_first, b_count;
  // Where the tile starts in their merge.
  u32 diagonal;
} Pair;

// With `run` 0, a and b are one run each. Otherwise they are one array of `a_count` keys, in runs
// of `run` tiles.
DEVICE Pair pair_of(u32 tile, u32 a_count, u32 b_count, u32 run) {
  Pair pair = {0, a_count, 0, b_count, tile * SORT_TILE};
  if (run > 0) {
    pair.a_first = (tile & ~(2 * run - 1)) * SORT_TILE;
    pair.a_count = min(run * SORT_TILE, a_count - pair.a_first);
    pair.b_first = pair.a_first + pair.a_count;
    pair.b_count = min(run * SORT_TILE, a_count - pair.b_first);
    pair.diagonal -= pair.a_first;
  }
  return pair;
}

// Returns how many of the first `diagonal` keys of a pair's merge come from its first run.
DEVICE u32 split_at(GLOBAL const Key* a, GLOBAL const Key* b, Pair pair, u32 diagonal) {
  u32 taken;
  MERGE_PATH_SPLIT(taken, pair.a_count, pair.b_count, diagonal,
                   ordered(a[pair.a_first + i]) <= ordered(b[pair.b_first + j]));
  return taken;
}

KERNEL split_tiles(GLOBAL const Key* a, u32 a_count, GLOBAL const Key* b, u32 b_count, u32 run,
                   u32 tiles, GLOBAL u32* splits) {
  if (global_id() < tiles) {
    Pair pair = pair_of((u32)global_id(), a_count, b_count, run);
    splits[global_id()] = split_at(a, b, pair, pair.diagonal);
  }
}

// Unless split_tiles has `presplit` the merge, each group searches for the ends of its tile.
KERNEL merge_tiles(GLOBAL const Key* a, GLOBAL const u32* a_values, u32 a_count,
                   GLOBAL const Key* b, GLOBAL const u32* b_values, u32 b_count, u32 has_values,
                   u32 run, u32 presplit, GLOBAL const u32* splits, GLOBAL Key* keys_out,
                   GLOBAL u32* values_out) {
  LOCAL SortStorage shared[1];
  LOCAL u32 ends[2];
  Pair pair = pair_of(group_id(), a_count, b_count, run);
  u32 remaining = pair.a_count + pair.b_count - pair.diagonal;
  u32 count = min(remaining, (u32)SORT_TILE);
  if (!presplit) {
    if (thread_id() < 2) {
      ends[thread_id()] = split_at(a, b, pair, pair.diagonal + thread_id() * count);
    }
    group_barrier();
  }
  u32 taken = presplit ? splits[group_id()] : ends[0];
  u32 end = !presplit ? ends[1] : remaining > SORT_TILE ? splits[group_id() + 1] : pair.a_count;
  u32 from_a = end - taken;
  u32 a_first = pair.a_first + taken;
  // Place `at` of the tile, from `from_a` on, is row b_shift + at. The sum may wrap.
  u32 b_shift = pair.b_first + pair.diagonal - taken - from_a;

  Key own[SORT_ITEMS];
  u32 own_values[SORT_ITEMS];
  UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
    u32 at = i * THREADS + thread_id();
    own[i] = at < count ? *(at < from_a ? a + (a_first + at) : b + (b_shift + at)) : 0;
  }
  UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
    u32 at = i * THREADS + thread_id();
    own_values[i] = has_values && at < count
                        ? *(at < from_a ? a_values + (a_first + at) : b_values + (b_shift + at))
                        : 0;
  }
  UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) {
    shared->keys[i * THREADS + thread_id()] = ordered(own[i]);
  }
  group_barrier();

  u32 start = thread_id() * SORT_ITEMS;
  if (start < count) {
    Key merged[SORT_ITEMS];
    u32 places[SORT_ITEMS];
    merge_items(shared->keys, 0, from_a, count, start, merged, places);
    UNROLL for (u32 i = 0; i < SORT_ITEMS; i++) { shared->sources[start + i] = places[i]; }
  }
  group_barrier();
  write_keys(own, count, keys_out + group_id() * SORT_TILE, shared);
  write_values(own_values, has_values ? count : 0, values_out + group_id() * SORT_TILE, shared);
}
