// Finds the rows that lists/finish.cl would score, so that the host can send just those.
#include "lists/finish.cl"

// `listed` has the number of ids in its first word. `requests` counts the calls for each id.
DEVICE void request(u32 id, GLOBAL u32* requests, GLOBAL u32* listed) {
  if (id != NO_ROW && atomic_add_global(requests + id, 1) == 0) {
    listed[1 + atomic_add_global(listed, 1)] = id;
  }
}

// One group a query. Lists, once each, the ids whose bounds are within the guess or, unless
// `guesses`, within the k-th score in `lists`.
KERNEL list_candidates(PROBE_PARAMETERS, GLOBAL const i64* all_summaries, GLOBAL const u32* ids,
                       u32 k, u32 guesses, GLOBAL const i64* lists, GLOBAL u32* requests,
                       GLOBAL u32* listed) {
  LOCAL i64 minima[CAPACITY];
  u32 query = group_id();
  GLOBAL const i64* summaries = all_summaries + (u64)query * block_pitch * STRANDS;
  u32 count = FIRST_BLOCKS_OF(query)[probes] * STRANDS;
  int guess = guess_bound(summaries, guesses ? count : 0, k, minima);
  int limit = guesses ? guess : (int)(lists[(u64)query * k + k - 1] >> 32);
  for (u32 number = thread_id(); number < count; number += THREADS) {
    i64 summary = summaries[number];
    bool whole = others_bound(summary) <= limit;
    u32 places = whole ? block_tiles * TILE_PLACES : first_bound(summary) <= limit ? 1 : 0;
    for (u32 place = 0; place < places; place++) {
      request(id_at(number, whole ? place : first_place(summary), PROBED_BY(query),
                    FIRST_BLOCKS_OF(query), probes, starts, block_tiles, ids),
              requests, listed);
    }
  }
}

// Copies `count` keys from `first` on, and replaces the number of a fetched row in each by its id.
KERNEL restore_ids(GLOBAL const i64* keys, u64 first, u32 count, GLOBAL const u32* fetched,
                   GLOBAL i64* restored) {
  if (global_id() < count) {
    i64 key = keys[first + global_id()];
    restored[global_id()] =
        key == (i64)NO_KEY ? key : (i64)((u64)key >> 32 << 32 | fetched[(u32)key]);
  }
}
