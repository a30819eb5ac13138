// The inverted file, as Agreement.java lays it out. List i is the postings from bounds[i] to
// bounds[i + 1], in no particular order.
#include "primitives/group.h"

#define BLOCK (1 << BLOCK_BITS)
// Two levels share a word, and a thread reads four words at a time.
#define RUN 8

// The ids of the first keys of each sorted list.
KERNEL take_prefixes(GLOBAL const u64* lists, u32 length, u32 rows, u32 prefix, GLOBAL u32* entries,
                     u32 first_row) {
  u64 at = global_id();
  if (at < (u64)rows * prefix) {
    entries[(u64)first_row * prefix + at] = (u32)lists[at / prefix * length + at % prefix];
  }
}

DEVICE u32 list_of(u32 object, u32 pivot, u32 pivots) { return object / BLOCK * pivots + pivot; }

KERNEL count_postings(GLOBAL const u32* entries, u32 count, u32 prefix, u32 pivots,
                      GLOBAL u32* bounds) {
  if (global_id() < count) {
    u32 at = (u32)global_id();
    atomic_add_global(bounds + 1 + list_of(at / prefix, entries[at], pivots), 1);
  }
}

// After the scan, bounds[i + 1] is the start of list i. Appending the postings advances it to the
// list's end.
KERNEL write_postings(GLOBAL const u32* entries, u32 count, u32 prefix, u32 pivots,
                      GLOBAL u32* bounds, GLOBAL u32* postings) {
  if (global_id() < count) {
    u32 at = (u32)global_id();
    u32 object = at / prefix;
    u32 place = atomic_add_global(bounds + 1 + list_of(object, entries[at], pivots), 1);
    postings[place] = (prefix - at % prefix) << BLOCK_BITS | object % BLOCK;
  }
}

// One group for each block and query, queries fastest so that they share the block's postings.
KERNEL sum_agreements(GLOBAL const u32* bounds, GLOBAL const u32* postings, u32 pivots,
                      GLOBAL const u32* prefixes, u32 queries, u32 prefix, u32 shift,
                      GLOBAL u32* levels) {
  LOCAL u32 sums[BLOCK];
  u32 query = group_id() % queries;
  u32 block = group_id() / queries;
  for (u32 object = thread_id(); object < BLOCK; object += THREADS) {
    sums[object] = 0;
  }
  group_barrier();
  for (u32 rank = warp_id(); rank < prefix; rank += WARPS) {
    u32 list = block * pivots + prefixes[(u64)query * prefix + rank];
    u32 end = bounds[list + 1];
    _Pragma("unroll 4") for (u32 at = bounds[list] + lane_id(); at < end; at += 32) {
      u32 posting = postings[at];
      atomic_add_local(sums + posting % BLOCK, (prefix - rank) * (posting >> BLOCK_BITS));
    }
  }
  group_barrier();
  GLOBAL u32* out = levels + ((u64)query * (group_count() / queries) + block) * (BLOCK / 2);
  for (u32 word = thread_id(); word < BLOCK / 2; word += THREADS) {
    out[word] = sums[2 * word] >> shift | sums[2 * word + 1] >> shift << 16;
  }
}

DEVICE void read_levels(GLOBAL const u32* row, u32 first, u32* levels) {
  uint4 four = *(GLOBAL const uint4*)(row + first / 2);
  u32 words[4] = {four.x, four.y, four.z, four.w};
  UNROLL for (u32 i = 0; i < RUN; i++) { levels[i] = words[i / 2] >> i % 2 * 16 & 0xffff; }
}

// Leaves in `cut` the level of the last candidate, and how many objects at that level are taken.
DEVICE void find_cut(GLOBAL const u32* row, u32 padded, u32 wanted, IN_LOCAL u32* counts,
                     IN_LOCAL u32* scratch, IN_LOCAL u32* cut) {
  for (u32 level = thread_id(); level < LEVELS; level += THREADS) {
    counts[level] = level == 0 ? padded : 0;
  }
  group_barrier();
  for (u32 first = thread_id() * RUN; first < padded; first += THREADS * RUN) {
    u32 levels[RUN];
    read_levels(row, first, levels);
    UNROLL for (u32 i = 0; i < RUN; i++) {
      // Most are 0, and of those it is enough to know that they never run out.
      if (levels[i] > 0) {
        atomic_add_local(counts + levels[i], 1);
      }
    }
  }
  group_barrier();
  u32 top = LEVELS - 1 - thread_id() * (LEVELS / THREADS);
  u32 own = 0;
  for (u32 i = 0; i < LEVELS / THREADS; i++) {
    own += counts[top - i];
  }
  u32 total;
  u32 above = group_scan(own, scratch, &total);
  for (u32 i = 0; i < LEVELS / THREADS; i++) {
    if (above < wanted && wanted - above <= counts[top - i]) {
      cut[0] = top - i;
      cut[1] = wanted - above;
    }
    above += counts[top - i];
  }
  group_barrier();
}

// One group a query lists its candidates by ascending id. The padding is at level 0 and last, so it
// is never reached.
KERNEL pick_candidates(GLOBAL const u32* all_levels, u32 blocks, u32 wanted,
                       GLOBAL u64* candidates) {
  LOCAL u32 counts[LEVELS];
  LOCAL u32 scratch[SCAN_WORDS];
  LOCAL u32 cut[2];
  u32 padded = blocks * BLOCK;
  GLOBAL const u32* row = all_levels + (u64)group_id() * (padded / 2);
  GLOBAL u64* out = candidates + (u64)group_id() * wanted;
  find_cut(row, padded, wanted, counts, scratch, cut);
  u32 last = cut[0];
  u32 room = cut[1];
  u32 higher = 0;
  u32 equal = 0;
  for (u32 base = 0; base < padded; base += THREADS * RUN) {
    u32 first = base + thread_id() * RUN;
    u32 levels[RUN];
    read_levels(row, first, levels);
    // One scan counts both: the higher below bit 16, and the equal from there on.
    u32 own = 0;
    UNROLL for (u32 i = 0; i < RUN; i++) {
      own += levels[i] > last ? 1 : levels[i] == last ? 1 << 16 : 0;
    }
    u32 total;
    u32 before = group_scan(own, scratch, &total);
    u32 own_higher = higher + (before & 0xffff);
    u32 own_equal = equal + (before >> 16);
    UNROLL for (u32 i = 0; i < RUN; i++) {
      if (levels[i] > last || (levels[i] == last && own_equal < room)) {
        out[own_higher + min(own_equal, room)] = first + i;
      }
      own_higher += levels[i] > last ? 1 : 0;
      own_equal += levels[i] == last ? 1 : 0;
    }
    higher += total & 0xffff;
    equal += total >> 16;
    group_barrier();
  }
}
