// Radius search through the product filter, whose limit is the greatest score that matches.
#include "primitives/keys.h"

// After a pass over a sample of the data, gives up on each query with more than `max_count`
// candidates, since the whole would overflow. A query out of the filter's range, whose threshold is
// already minus infinity, is marked as overflowing too. One thread a query.
KERNEL abandon_crowded(u32 rows, u32 max_count, u32 capacity, GLOBAL u32* counts,
                       GLOBAL float* thresholds) {
  u32 row = (u32)global_id();
  if (row < rows && (counts[row] > max_count || thresholds[row] == -INFINITE)) {
    counts[row] = capacity + 1;
    thresholds[row] = -INFINITE;
  }
}

// One group a query. Writes the number of its re-ranked candidates that match or, if `listing`,
// their keys, in no order: `keys` starts with the list of `first_listed`. A query that overflowed
// is appended to `unanswered`, whose first word counts them.
KERNEL take_matches(u32 first_query, GLOBAL const u32* counts, GLOBAL const u64* candidates,
                    u32 capacity, float max_score, u32 listing, GLOBAL u32* counts_or_offsets,
                    u32 first_listed, GLOBAL u64* keys, GLOBAL u32* unanswered) {
  LOCAL u32 matches[1];
  u32 query = first_query + group_id();
  bool overflowed = counts[group_id()] > capacity;
  u32 count = overflowed ? 0 : counts[group_id()];
  if (thread_id() == 0) {
    *matches = 0;
  }
  group_barrier();
  for (u32 i = thread_id(); i < count; i += THREADS) {
    u64 key = candidates[(u64)group_id() * capacity + i];
    if (key_score(key) <= max_score) {
      u32 slot = atomic_add_local(matches, 1);
      if (listing) {
        keys[counts_or_offsets[query] - counts_or_offsets[first_listed] + slot] = key;
      }
    }
  }
  group_barrier();
  if (thread_id() == 0 && overflowed) {
    unanswered[1 + atomic_add_global(unanswered, 1)] = query;
  } else if (thread_id() == 0 && !listing) {
    counts_or_offsets[query] = *matches;
  }
}
