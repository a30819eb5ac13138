// What a scan of packed lists leaves for lists/finish.cl. docs/ivf.md derives the bound.
//
// A *pair* is a query and a list that it probes. A list's positions are cut into tiles of 128, and
// `block_tiles` tiles, a power of two up to 8, make a *block*. Each block has four *strands*, which
// are the positions that one thread holds in the accumulators of a tensor core:
//
//   position in the block   0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 ...
//   strand                  0 0 1 1 2 2 3 3 0 0  1  1  2  2  3  3
//   place in the strand     0 1 0 1 0 1 0 1 2 3  2  3  2  3  2  3
//
// For each pair and strand the scan writes one *summary*, and no product reaches global memory:
//
//   | 32 bits: a lower bound on the score at one place | 24: one on all the others | 8: that place
//   |
//
// The bounds are stored as the upper half of a key of primitives/keys.h, so they compare as ints.
#include "primitives/keys.h"

#define LIST_TILE 128
#define STRANDS 4
#define TILE_PLACES (LIST_TILE / STRANDS)
#define PLACE_MASK 255u

// The bias of a position that must never, or with a minus always, be a candidate. It is finite,
// since a place in the low bits of an infinity would make a NaN.
#define HUGE_BIAS 0x1p120f

// A product with its bias gives the lower bound (product + offset) * gain - floor.
typedef struct {
  float offset;
  float gain;
  float floor;
  // The block of the summaries at which the pair's list begins.
  u32 first_block;
} PairTerms;

// One group's work: some consecutive pairs of one list, against a run of its positions.
typedef struct {
  u32 first_pair, pairs;
  u32 first, end;
  // The list's blocks before `first`.
  u32 skipped_blocks;
} Task;

// The words of a batch's totals.
#define TOTAL_PAIRS 0
#define TOTAL_TASKS 1
#define TASKS_TAKEN 2

DEVICE u32 strand_position(u32 strand, u32 place) { return place / 2 * 8 + strand * 2 + place % 2; }

DEVICE int first_bound(i64 summary) { return (int)(summary >> 32); }
DEVICE int others_bound(i64 summary) { return (int)((u32)summary & ~PLACE_MASK); }
DEVICE u32 first_place(i64 summary) { return (u32)summary & PLACE_MASK; }

// The two least biased products so far, each with its place in its lowest bits.
typedef struct {
  float first, second;
} TwoLeast;

DEVICE TwoLeast two_least_start(void) {
  TwoLeast least = {INFINITE, INFINITE};
  return least;
}

DEVICE void two_least_add(TwoLeast* least, float value) {
  least->second = fmin(least->second, fmax(least->first, value));
  least->first = fmin(least->first, value);
}

DEVICE float with_place(float value, u32 place) {
#ifdef NVIDIA
  // The compiler would make two instructions of this.
  u32 bits;
  asm("lop3.b32 %0, %1, %2, %3, 0xea;"
      : "=r"(bits)
      : "r"(float_bits(value)), "r"(~PLACE_MASK), "r"(place));
  return bits_float(bits);
#else
  // A device that flushes subnormals would lose the place of a zero.
  return bits_float((float_bits(fabs(value) < 0x1p-100f ? -0x1p-100f : value) & ~PLACE_MASK) |
                    place);
#endif
}

// Takes in one tile's two least, whose places count from that tile.
DEVICE void add_tile(TwoLeast* block, TwoLeast tile, u32 tile_in_block) {
  two_least_add(block, bits_float(float_bits(tile.first) | tile_in_block * TILE_PLACES));
  block->second = fmin(block->second, tile.second);
}

// Takes in one row of a tile's 16 accumulator fragments; see the diagram in knn/tensor.h.
DEVICE void add_fragments(TwoLeast* block, const float* sums, u32 lower, const float2* biases,
                          u32 tile_in_block) {
  TwoLeast tile = two_least_start();
  UNROLL for (u32 fragment = 0; fragment < TILE_PLACES / 2; fragment++) {
    two_least_add(&tile,
                  with_place(sums[4 * fragment + 2 * lower] + biases[fragment].x, 2 * fragment));
    two_least_add(&tile, with_place(sums[4 * fragment + 2 * lower + 1] + biases[fragment].y,
                                    2 * fragment + 1));
  }
  add_tile(block, tile, tile_in_block);
}

// Its place moved a value by less than 2^-15 of it.
DEVICE u32 score_bound(float value, PairTerms terms) {
  float bound = fma(fma(fabs(value), -0x1.1p-15f, value) + terms.offset, terms.gain, -terms.floor);
  return flip_if_negative(float_bits(fabs(value) > 0.5f * HUGE_BIAS ? value * INFINITE : bound));
}

DEVICE void write_summary(TwoLeast least, PairTerms terms, u32 block, u32 strand,
                          GLOBAL i64* summaries) {
  summaries[(u64)(terms.first_block + block) * STRANDS + strand] =
      (i64)((u64)score_bound(least.first, terms) << 32 |
            (score_bound(least.second, terms) & ~PLACE_MASK) |
            (float_bits(least.first) & PLACE_MASK));
}
