// Queries against one run, a thread each. If `permuted`, thread i has the query origins[i], whose
// key or low end is at row i.

#include "dynamic/fences.h"

// One thread a fence. The last leaf has none, so no query goes past it.
KERNEL build_fences(GLOBAL const Key* keys, u32 count, u32 depth, u32 node_count,
                    GLOBAL Key* fences) {
  u32 node = (u32)(global_id() / 4);
  if (node < node_count) {
    u32 level = 0;
    for (u32 width = 1; node >= width; width *= 5) {
      node -= width;
      level++;
    }
    u64 end = (u64)(5 * node + thread_id() % 4 + 1) * LEAF;
    while (++level < depth) {
      end *= 5;
    }
    fences[global_id()] = end < count ? ordered(keys[end - 1]) : LAST_KEY;
  }
}

// Runs are searched oldest first, and the first to hold a key answers.
KERNEL look_up(GLOBAL const Key* keys, u32 count, GLOBAL const Node* nodes, u32 depth,
               GLOBAL const u32* values, GLOBAL const Key* queries, u32 query_count,
               GLOBAL const u32* origins, u32 permuted, u32 oldest, GLOBAL u64* answers) {
  if (global_id() < query_count) {
    u32 query = permuted ? origins[global_id()] : (u32)global_id();
    if (oldest || answers[query] == 0) {
      bool equal;
      u32 row = lower_bound(ordered(queries[global_id()]), keys, count, nodes, depth, &equal);
      if (oldest || equal) {
        answers[query] = equal ? (u64)1 << 32 | values[row] : 0;
      }
    }
  }
}

// Adds each range's entries to `totals`. If `listing`, also notes where they lie in this run.
KERNEL find_ranges(GLOBAL const Key* keys, u32 count, GLOBAL const Node* nodes, u32 depth,
                   GLOBAL const Key* lows, u32 query_count, GLOBAL const u32* origins, u32 permuted,
                   GLOBAL const Key* highs, GLOBAL u32* totals, u32 listing, GLOBAL u32* firsts,
                   GLOBAL u32* counts) {
  if (global_id() < query_count) {
    u32 query = permuted ? origins[global_id()] : (u32)global_id();
    Key high = ordered(highs[query]);
    bool equal;
    u32 first = lower_bound(ordered(lows[global_id()]), keys, count, nodes, depth, &equal);
    u32 end = high == LAST_KEY ? count : lower_bound(high + 1, keys, count, nodes, depth, &equal);
    u32 inside = max(first, end) - first;
    totals[query] += inside;
    if (listing) {
      firsts[query] = first;
      counts[query] = inside;
    }
  }
}

// A report's remaining kernels have a thread for each hit: an entry of this run in one range.
// `starts` is the scan of the run's counts, and `offsets` that of the totals.

// Finds each hit's range, and its place in the report if this were the only run.
KERNEL list_hits(u32 hits, GLOBAL const u32* starts, GLOBAL const u32* offsets, u32 query_count,
                 GLOBAL u32* ranges, GLOBAL u32* places) {
  if (global_id() < hits) {
    u32 hit = (u32)global_id();
    u32 query = 0;
    for (u32 width = query_count; width > 1; width -= width / 2) {
      query += starts[query + width / 2] <= hit ? width / 2 : 0;
    }
    ranges[hit] = query;
    places[hit] = offsets[query] + hit - starts[query];
  }
}

// Moves each hit past the entries of another run, in the same range, that come before it.
KERNEL rank_hits(u32 hits, GLOBAL const u32* ranges, GLOBAL const u32* starts,
                 GLOBAL const u32* firsts, GLOBAL const Key* keys, GLOBAL const Key* other_keys,
                 GLOBAL const u32* other_firsts, GLOBAL const u32* other_counts, u32 other_older,
                 GLOBAL u32* places) {
  if (global_id() < hits) {
    u32 query = ranges[global_id()];
    Key key = ordered(keys[firsts[query] + (u32)global_id() - starts[query]]);
    GLOBAL const Key* others = other_keys + other_firsts[query];
    u32 low = 0;
    for (u32 high = other_counts[query]; low < high;) {
      u32 middle = low + (high - low) / 2;
      Key other = ordered(others[middle]);
      if (other < key || (other == key && other_older)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    places[global_id()] += low;
  }
}

KERNEL write_hits(u32 hits, GLOBAL const u32* ranges, GLOBAL const u32* starts,
                  GLOBAL const u32* firsts, GLOBAL const Key* keys, GLOBAL const u32* values,
                  GLOBAL const u32* places, GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  if (global_id() < hits) {
    u32 query = ranges[global_id()];
    u32 row = firsts[query] + (u32)global_id() - starts[query];
    keys_out[places[global_id()]] = keys[row];
    values_out[places[global_id()]] = values[row];
  }
}
