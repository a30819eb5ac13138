// The nearest denser points, in a k-d tree whose rows end in ranks by density. Each node then knows
// its densest point, and a walk skips those with none denser than its own.
#define WALK_THREADS 1
#define LOWER_IDS
#include "peaks/root.h"
#include "spatial/walk.h"

KERNEL rank_rows(GLOBAL const float* rows, u32 count, GLOBAL const u32* ranks,
                 GLOBAL float* ranked) {
  if (global_id() < count) {
    Row row = load_row(rows, global_id());
    row.word = ranks[row.word];
    store_row(ranked, global_id(), row);
  }
}

// Writes the link of each of `own_rows`, which end in ids, as peaks/nearest.h does.
KERNEL find_denser(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* own_rows, u32 own_count,
                   GLOBAL const u32* own_ranks, GLOBAL u64* links) {
  u64 place = sliced_global_id(first_group);
  if (place >= own_count) {
    return;
  }
  Index index = INDEX;
  Row own = load_row(own_rows, place);
  u32 id = own.word;
  own.word = own_ranks[id];
  QueryBox query_box = {own, own, 2.0f};
  WalkRequest request = {FAR_KEY, 1, false};
  u64 link = NO_KEY;
  Walk walk;
  walk_start(&walk);
  for (Run run; walk_next(&walk, index, &query_box, request, &run);) {
    for (u32 i = 0; i < run.count; i++) {
      u64 key = row_key(&query_box, rows, run.first + i);
      if (key < request.limit && (u32)key < own.word) {
        link = min(link, make_key(exact_root(key_score(key)), (u32)key));
        request.limit = min(request.limit, make_key(key_score(key) * ROOT_TIES, (u32)key));
      }
    }
  }
  links[id] = link;
}

// Flags each row whose cluster is not that of the next.
KERNEL flag_changes(GLOBAL const float* rows, u32 count, GLOBAL const u32* labels,
                    GLOBAL u32* flags) {
  if (global_id() < count) {
    u32 next = load_row(rows, min((u32)global_id() + 1, count - 1)).word;
    flags[global_id()] = labels[load_row(rows, global_id()).word] != labels[next];
  }
}
