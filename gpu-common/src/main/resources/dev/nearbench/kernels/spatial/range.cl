// Finds the keys below a limit, with a thread for each of `count` queries in an order. Query q's
// limit is limits[q * limit_step], so with a step of 0 they share one.
#define WALK_THREADS 1
#include "spatial/walk.h"

// Returns how many there are, and lists them unless `counting`.
DEVICE u32 match(Index index, const QueryBox* query_box, u64 limit, bool counting,
                 GLOBAL u64* list) {
  WalkRequest request = {limit, 0, counting};
  u32 found = 0;
  Walk walk;
  walk_start(&walk);
  for (Run run; walk_next(&walk, index, query_box, request, &run);) {
    found += run.whole ? run.count : 0;
    for (u32 i = 0; i < run.count && !run.whole; i++) {
      u64 key = row_key(query_box, index.rows, run.first + i);
      if (key < limit && !counting) {
        list[found] = key;
      }
      found += key < limit;
#ifdef EQUAL_RUNS
      if (key >= limit) {
        break;
      }
#endif
    }
  }
  return found;
}

KERNEL count_matches(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim,
                     float p, GLOBAL const u32* order, u32 count, GLOBAL const u64* limits,
                     u32 limit_step, GLOBAL u32* counts) {
  u64 place = sliced_global_id(first_group);
  if (place < count) {
    Index index = INDEX;
    u32 query = order[place];
    QueryBox query_box = load_query_box(queries, query, dim, p);
    counts[query] = match(index, &query_box, limits[query * limit_step], true, 0);
  }
}

// `keys` starts with the list of query `first`.
KERNEL list_matches(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim,
                    float p, GLOBAL const u32* order, u32 count, GLOBAL const u64* limits,
                    u32 limit_step, GLOBAL const u32* offsets, u32 first, GLOBAL u64* keys) {
  u64 place = sliced_global_id(first_group);
  if (place < count) {
    Index index = INDEX;
    u32 query = order[place];
    QueryBox query_box = load_query_box(queries, query, dim, p);
    match(index, &query_box, limits[query * limit_step], false,
          keys + (offsets[query] - offsets[first]));
  }
}

#if defined(EXTENSION_JOIN) && !defined(WINDOWS)
// Gives each query the limit of its extension box. Any k points bound the k-th key, so every k that
// the walk meets inside the box shrink it.
KERNEL extend(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim, float p,
              GLOBAL const u32* order, u32 count, u32 k, GLOBAL u64* limits) {
  u64 place = sliced_global_id(first_group);
  if (place < count) {
    Index index = INDEX;
    u32 query = order[place];
    QueryBox query_box = load_query_box(queries, query, dim, p);
    WalkRequest request = {FAR_KEY, k, false};
    u64 worst = 0;
    u32 met = 0;
    Walk walk;
    walk_start(&walk);
    for (Run run; walk_next(&walk, index, &query_box, request, &run);) {
      for (u32 i = 0; i < run.count; i++) {
        u64 key = row_key(&query_box, index.rows, run.first + i);
        if (key < request.limit) {
          worst = max(worst, key);
          if (++met == k) {
            request.limit = worst + 1;
            worst = 0;
            met = 0;
          }
        }
      }
    }
    limits[query] = request.limit;
  }
}
#endif
