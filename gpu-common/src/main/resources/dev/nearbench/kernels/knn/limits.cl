// Maintains each query's limit: every point seen so far that scores at most the limit has been a
// candidate. One thread a query.

#include "knn/bound.h"
#include "primitives/keys.h"

// The limit of a query that the filter has given up on.
#define ABANDONED (-INFINITE)

// Lowers the limit to the score at `rank` in the query's list, and empties its candidates.
DEVICE float lower_limit(u32 row, GLOBAL const i64* list, u32 rank, GLOBAL u32* counts,
                         u32 capacity, GLOBAL float* limits) {
  i64 key = list[rank - 1];
  float limit = counts[row] > capacity ? ABANDONED
                : key == (i64)NO_KEY   ? limits[row]
                                       : fmin(limits[row], signed_key_score(key));
  counts[row] = 0;
  limits[row] = limit;
  return limit;
}

// For tiles that compute the score itself, and compare it with the limit.
KERNEL tighten_direct(u32 rows, GLOBAL const i64* lists, u32 first_list, u32 k, u32 rank,
                      GLOBAL u32* counts, u32 capacity, GLOBAL float* limits) {
  u32 row = (u32)global_id();
  if (row < rows) {
    lower_limit(row, lists + (u64)(first_list + row) * k, rank, counts, capacity, limits);
  }
}

// For product tiles. A query out of their range is abandoned.
KERNEL tighten_product(u32 rows, GLOBAL const i64* lists, u32 first_list, u32 k, u32 rank,
                       GLOBAL u32* counts, u32 capacity, GLOBAL float* limits,
                       GLOBAL float* thresholds, GLOBAL const float2* terms,
                       GLOBAL const float* frame, u32 dim, float slack) {
  u32 row = (u32)global_id();
  if (row < rows) {
    float2 own = terms[row];
    if (isinf(own.y)) {
      limits[row] = ABANDONED;
    }
    float limit =
        lower_limit(row, lists + (u64)(first_list + row) * k, rank, counts, capacity, limits);
    thresholds[row] =
        limit == ABANDONED ? -INFINITE : query_threshold(limit, frame[dim], own, slack, dim);
  }
}

// A list is the exact answer when its k-th score is within the limit and the last pass did not
// overflow. Appends every other query to `unproven`, whose first word counts them.
KERNEL find_unproven(u32 rows, GLOBAL const i64* lists, u32 first_list, u32 k,
                     GLOBAL const u32* counts, u32 capacity, GLOBAL const float* limits,
                     GLOBAL u32* unproven) {
  u32 row = (u32)global_id();
  if (row < rows) {
    float kth = signed_key_score(lists[(u64)(first_list + row) * k + k - 1]);
    if (counts[row] > capacity || !(kth <= limits[row])) {
      unproven[1 + atomic_add_global(unproven, 1)] = first_list + row;
    }
  }
}
