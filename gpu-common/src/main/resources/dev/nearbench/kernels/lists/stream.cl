// Scores every point of a query's lists exactly, for queries too few to share the reading of a
// list.
#include "lists/best.h"

// `splits` groups share a query, and each writes the k best of its part. A list is dealt out to
// `parts` of them, 32 positions at a time. The query takes `wanted` of its `probes` lists, and more
// until they hold k points of the whole index, whose lists begin at `whole_starts`.
KERNEL stream_lists(GLOBAL const u32* probed, u32 probes, u32 wanted, GLOBAL const u32* starts,
                    GLOBAL const u32* whole_starts, GLOBAL const float* queries, u32 first_query,
                    GLOBAL const float* points, GLOBAL const u32* ids, u32 dim, u32 k, u32 splits,
                    u32 parts, GLOBAL i64* lists, u32 first_list) {
  LOCAL BestScratch scratch[1];
  u32 query = group_id() / splits;
  GLOBAL const u32* own = probed + (u64)query * probes;
  GLOBAL i64* best = lists + (u64)(first_list + group_id()) * k;
  best_start(best, k, scratch);
  u32 needed = 0;
  for (u32 held = 0; held < k; needed++) {
    held += whole_starts[own[needed] + 1] - whole_starts[own[needed]];
  }
  u32 units = max(wanted, needed) * parts;
  for (u32 unit = group_id() % splits; unit < units; unit += splits) {
    u32 list = own[unit / parts];
    u32 end = starts[list + 1];
    for (u32 first = starts[list] + unit % parts * THREADS; first < end; first += parts * THREADS) {
      u32 id = first + thread_id() < end ? ids[first + thread_id()] : NO_ROW;
      best_offer(queries + (u64)(first_query + query) * dim, points, id, dim, 0.0f,
                 first + parts * THREADS >= end, best, k, scratch);
    }
  }
}
