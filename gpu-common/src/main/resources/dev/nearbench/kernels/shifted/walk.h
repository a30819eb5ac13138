// Shifted sorting: in each round's Morton order, the k rows on each side of the query's own code.
// The rounds' rows and codes lie one after another; `places` has each point's place in every round.
#include "shifted/morton.h"

#define REPEATED_ROWS

typedef struct {
  GLOBAL const float* rows;
  GLOBAL const u64* codes;
  GLOBAL const u32* places;
  GLOBAL const float* origin;
  u32 count, rounds, step;
  Grid grid;
} Index;

#define INDEX_PARAMETERS                                                                      \
  GLOBAL const float *rows, GLOBAL const u64 *codes, GLOBAL const u32 *places,                \
      GLOBAL const float *origin, u32 row_count, u32 rounds, u32 step, u32 bits, float scale, \
      float top
#define INDEX                                                                       \
  {                                                                                 \
    rows, codes, places, origin, row_count, rounds, step, { dim, bits, scale, top } \
  }

typedef struct {
  // Where each round's 2k places start, which may wrap below 0.
  u32 starts[MAX_ROUNDS];
  u32 begun, width;
} Walk;

DEVICE void walk_start(Walk* walk) { walk->begun = 0; }

DEVICE bool walk_next(Walk* walk, Index index, const QueryBox* query_box, WalkRequest request,
                      Run* run) {
  u32 round = walk->begun;
  if (round == index.rounds) {
    return false;
  }
  u64 code = 0;
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    if (axis < index.grid.dim) {
      code |= morton_part(index.grid, axis, query_box->low.at[axis] - index.origin[axis],
                          round * index.step);
    }
  }
  GLOBAL const u64* codes = index.codes + round * index.count;
  u32 before = 0;
  for (u32 left = index.count; left > 1; left -= left / 2) {
    before += (codes[before + left / 2 - 1] ^ CODE_SIGN) < code ? left / 2 : 0;
  }
  before += (codes[before] ^ CODE_SIGN) < code;
  walk->starts[round] = before - request.k;
  walk->width = 2 * request.k;
  walk->begun++;
  u32 first = before - min(before, request.k);
  run->first = round * index.count + first;
  run->count = min(before + request.k, index.count) - first;
  run->whole = false;
  return true;
}

// Each round's loads are made together, so that they wait only once.
DEVICE u32 drop_repeats(const Walk* walk, Index index, const u32* ids, u32 wanted) {
  for (u32 round = 0; round + 1 < walk->begun && wanted != 0; round++) {
    u32 start = walk->starts[round];
    u32 places[CHUNK];
    UNROLL for (u32 i = 0; i < CHUNK; i++) {
      places[i] = index.places[(wanted >> i & 1 ? ids[i] : 0) * index.rounds + round];
    }
    UNROLL for (u32 i = 0; i < CHUNK; i++) {
      wanted &= ~((u32)(places[i] - start < walk->width) << i);
    }
  }
  return wanted;
}
