// Shared by the two tensor-core filters, knn/mma_filter.cl and knn/wgmma_filter.cu. Both multiply
// packed queries by packed points, and append a point's position to a query's candidates if product
// + bias < threshold. Only those positions reach global memory, never the products.
//
// Define FRAGMENTS first: the number of 4-register accumulator fragments that a thread holds across
// a tile, for each pair of its rows.

#include "knn/slices.h"
#include "primitives/warp.h"

// Shifts `bits` left by one, and puts the sign bit of `value` in bit 0.
DEVICE u32 shift_in_sign(u32 bits, float value) {
  asm("shf.l.wrap.b32 %0, %1, %0, 1;" : "+r"(bits) : "r"(float_bits(value)));
  return bits;
}

// mma.sync and wgmma lay out accumulators alike. Fragment f is four sums of a 16 x 8 block, whose
// rows are queries and whose columns are points. With c = 8 * f + 2 * (lane % 4):
//
//                      column c          column c + 1
//   row lane / 4       sums[4 * f]       sums[4 * f + 1]     lower = 0
//   row lane / 4 + 8   sums[4 * f + 2]   sums[4 * f + 3]     lower = 1
//
// Tests one of the two rows. Bit 2 * f of the result is set if column c passes the filter, and bit
// 2 * f + 1 if column c + 1 does.
DEVICE u32 passing_mask(const float* sums, u32 lower, const float2* biases, float threshold) {
  u32 mask = 0;
  UNROLL for (int fragment = FRAGMENTS - 1; fragment >= 0; fragment--) {
    // Equal infinities give a NaN whose sign is clear.
    mask = shift_in_sign(mask, sums[4 * fragment + 2 * lower + 1] + biases[fragment].y - threshold);
    mask = shift_in_sign(mask, sums[4 * fragment + 2 * lower] + biases[fragment].x - threshold);
  }
  return mask;
}

#define QUEUE_ROUNDS 4
#define QUEUE_ENTRIES (QUEUE_ROUNDS * 32)

// One thread's passing_mask for one query, with the position that bit 0 stands for.
typedef struct {
  u32 query;
  u32 first_position;
  u32 mask;
} Survivors;

// Returns the bits of a mask whose fragments start before `position`.
DEVICE u32 bits_before(u32 position, u32 first_position) {
  u32 fragments = (max(position, first_position) - first_position + 7) / 8;
  return fragments >= 16 ? ~0u : (1u << 2 * fragments) - 1;
}

// A warp queues its survivors in local memory, so that one flush overlaps the latency of many
// global atomics. All lanes of the warp must take part in each call.
typedef struct {
  IN_LOCAL Survivors* entries;
  GLOBAL u32* counts;
  GLOBAL u64* candidates;
  u32 capacity;
  u32 size;
} SurvivorQueue;

DEVICE void queue_flush(SurvivorQueue* queue, GroupWork work) {
  warp_barrier();
  u32 slots[QUEUE_ROUNDS];
  UNROLL for (u32 round = 0; round < QUEUE_ROUNDS; round++) {
    IN_LOCAL Survivors* found = queue->entries + round * 32 + lane_id();
    slots[round] = queue->capacity;
    if (round * 32 + lane_id() < queue->size) {
      found->mask &= bits_before(work.end, found->first_position) &
                     ~bits_before(work.first, found->first_position);
      slots[round] = atomic_add_global(queue->counts + found->query, popcount(found->mask));
    }
  }
  UNROLL for (u32 round = 0; round < QUEUE_ROUNDS; round++) {
    Survivors found = queue->entries[round * 32 + lane_id()];
    _Pragma("unroll 1") for (u32 slot = slots[round]; slot < queue->capacity && found.mask != 0;
                             slot++) {
      u32 bit = lowest_bit(found.mask);
      queue->candidates[(u64)found.query * queue->capacity + slot] =
          found.first_position + bit / 2 * 8 + bit % 2;
      found.mask &= found.mask - 1;
    }
  }
  warp_barrier();
  queue->size = 0;
}

DEVICE void queue_push(SurvivorQueue* queue, GroupWork work, u32 query, u32 first_position,
                       u32 mask) {
  u32 pushing = warp_ballot(mask != 0, 0);
  if (mask != 0) {
    Survivors found = {query, first_position, mask};
    queue->entries[queue->size + popcount(pushing & ((1u << lane_id()) - 1))] = found;
  }
  queue->size += popcount(pushing);
  if (queue->size > QUEUE_ENTRIES - 32) {
    queue_flush(queue, work);
  }
}
