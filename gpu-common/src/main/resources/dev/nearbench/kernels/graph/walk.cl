// The walk that GraphEngine.java defines, by one group a query. A step has four stages, each ended
// by a barrier:
//
//   offer   the parents' targets that the table of visited points lacks   -> offered
//   score   those that beat the beam's worst, and are not in it           -> passed
//   sift    one of each, since the table may forget within a step         -> sifted
//   merge   every key goes to its rank in the other of two beams
#include "graph/guide.h"

#define MAX_OFFERS 128
#define OFFERS_EACH (MAX_OFFERS / THREADS)
#define VISITED (1u << VISITED_BITS)
#define OPEN_WORDS (MAX_BEAM / 32)
#define NO_POINT (~0u)

typedef struct {
  i64 keys[MAX_BEAM];
  // A bit for each rank whose point has not been expanded.
  u32 open[OPEN_WORDS];
} Beam;

typedef struct {
  i64 passed[MAX_OFFERS];
  i64 sifted[MAX_OFFERS];
  // The keys of the beam that are below each of those.
  u32 ranks[MAX_OFFERS];
  u32 offered[MAX_OFFERS];
  u32 offered_count, passed_count;
} Step;

// Finds the ranks of the first four open points, or `width` for those that are missing.
DEVICE void find_open(IN_LOCAL const Beam* beam, u32 width, u32* ranks) {
  u32 word = 0;
  u32 bits = beam->open[0];
  UNROLL for (u32 i = 0; i < 4; i++) {
    while (bits == 0 && 32 * (word + 1) < width) {
      bits = beam->open[++word];
    }
    ranks[i] = bits != 0 ? 32 * word + lowest_bit(bits) : width;
    bits &= bits - 1;
  }
}

DEVICE u32 nth(const u32* four, u32 n) {
  return n == 0 ? four[0] : n == 1 ? four[1] : n == 2 ? four[2] : four[3];
}

DEVICE void score_offers(Guide guide, IN_LOCAL const Beam* beam, u32 width, IN_LOCAL Step* step) {
  u32 count = step->offered_count;
  for (u32 place = thread_id(); place - place % 32 < count; place += THREADS) {
    int score = guide_score(guide, step->offered, place, count);
    i64 key = (i64)((u64)(u32)score << 32 | step->offered[min(place, count - 1)]);
    if (place < count && key < beam->keys[width - 1]) {
      u32 rank = 0;
      for (u32 left = width; left > 1; left -= left / 2) {
        rank += beam->keys[rank + left / 2 - 1] < key ? left / 2 : 0;
      }
      if (beam->keys[rank] != key) {
        u32 slot = atomic_add_local(&step->passed_count, 1);
        step->passed[slot] = key;
        step->ranks[slot] = rank;
      }
    }
  }
}

DEVICE void sift(IN_LOCAL Step* step, u32 count) {
  for (u32 slot = thread_id(); slot < count; slot += THREADS) {
    i64 key = step->passed[slot];
    bool repeated = false;
    for (u32 earlier = 0; earlier < slot; earlier++) {
      repeated |= (u32)step->passed[earlier] == (u32)key;
    }
    step->sifted[slot] = repeated ? (i64)NO_KEY : key;
  }
}

// The old beam's points are expanded below the rank `first_open`.
DEVICE void merge(IN_LOCAL const Beam* old, u32 width, u32 first_open, IN_LOCAL const Step* step,
                  u32 count, IN_LOCAL Beam* merged) {
  for (u32 item = thread_id(); item < width + count; item += THREADS) {
    bool is_new = item >= width;
    i64 key = is_new ? step->sifted[item - width] : old->keys[item];
    u32 rank = is_new ? step->ranks[item - width] : item;
    for (u32 slot = 0; slot < count; slot++) {
      rank += step->sifted[slot] < key;
    }
    if (rank < width && (!is_new || key != (i64)NO_KEY)) {
      merged->keys[rank] = key;
      if (is_new || (item >= first_open && (old->open[item / 32] >> item % 32 & 1))) {
        atomic_or_local(merged->open + rank / 32, 1u << rank % 32);
      }
    }
  }
}

// Writes the ids of each query's last beam, and NO_POINT where that is not full. Each query has
// `hides` points that are never offered to it.
KERNEL walk(GLOBAL const float* queries, GLOBAL const int* weights, u32 first_query,
            GLOBAL const float* points, u32 dim, GLOBAL const u32* edges, u32 degree,
            GLOBAL const u32* entries, u32 entry_count, u32 hides, GLOBAL const u32* hidden_points,
            u32 width, u32 parents, GLOBAL u32* found) {
  LOCAL Beam beams[2];
  LOCAL Step step[1];
  // A point's slot holds the last that was offered of those with its hash.
  LOCAL u32 visited[VISITED];
  Guide guide = guide_of(queries, weights, first_query, points, dim);
  GLOBAL const u32* hidden = hidden_points + (u64)(first_query + group_id()) * hides;
  for (u32 slot = thread_id(); slot < VISITED; slot += THREADS) {
    visited[slot] = NO_POINT;
  }
  for (u32 rank = thread_id(); rank < width; rank += THREADS) {
    beams[0].keys[rank] = (i64)NO_KEY;
  }
  if (thread_id() < OPEN_WORDS) {
    beams[0].open[thread_id()] = 0;
  }
  if (thread_id() == 0) {
    step->offered_count = 0;
  }
  group_barrier();

  u32 parent_shift = lowest_bit(MAX_OFFERS / parents);
  u32 number = 0;
  u32 open[4] = {0, 0, 0, 0};
  for (; number * MAX_OFFERS < entry_count || open[0] < width; number++) {
    IN_LOCAL const Beam* beam = beams + number % 2;
    IN_LOCAL Beam* next = beams + (number + 1) % 2;
    bool entering = number * MAX_OFFERS < entry_count;
    u32 ids[OFFERS_EACH];
    UNROLL for (u32 i = 0; i < OFFERS_EACH; i++) {
      u32 offer = i * THREADS + thread_id();
      u32 rank = nth(open, offer >> parent_shift);
      u32 slot = offer & ((1u << parent_shift) - 1);
      ids[i] = NO_POINT;
      if (entering && number * MAX_OFFERS + offer < entry_count) {
        ids[i] = entries[number * MAX_OFFERS + offer];
      } else if (!entering && rank < width && slot < degree) {
        ids[i] = edges[(u64)(u32)beam->keys[rank] * degree + slot];
      }
    }
    for (u32 place = 0; place < hides; place++) {
      UNROLL for (u32 i = 0; i < OFFERS_EACH; i++) {
        ids[i] = ids[i] == hidden[place] ? NO_POINT : ids[i];
      }
    }
    UNROLL for (u32 i = 0; i < OFFERS_EACH; i++) {
      if (ids[i] != NO_POINT &&
          atomic_exchange_local(visited + (ids[i] * 0x9e3779b1u >> (32 - VISITED_BITS)), ids[i]) !=
              ids[i]) {
        step->offered[atomic_add_local(&step->offered_count, 1)] = ids[i];
      }
    }
    if (thread_id() < OPEN_WORDS) {
      next->open[thread_id()] = 0;
    }
    if (thread_id() == 0) {
      step->passed_count = 0;
    }
    group_barrier();
    score_offers(guide, beam, width, step);
    group_barrier();
    u32 count = step->passed_count;
    sift(step, count);
    if (thread_id() == 0) {
      step->offered_count = 0;
    }
    group_barrier();
    merge(beam, width, entering ? 0 : nth(open, parents - 1) + 1, step, count, next);
    group_barrier();
    find_open(next, width, open);
  }
  for (u32 rank = thread_id(); rank < width; rank += THREADS) {
    i64 key = beams[number % 2].keys[rank];
    found[(u64)group_id() * width + rank] = key != (i64)NO_KEY ? (u32)key : NO_POINT;
  }
}
