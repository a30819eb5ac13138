// What the tensor-core filters share: the packed operands, a group's share of the work, and the way
// from accumulators to the queries' candidate lists.

// knn/pack.cl lays out tiles of TILE rows so that DEPTH coordinates of one are contiguous: a slice.
#define TILE 128
#define DEPTH 32
#define SLICE_BYTES (TILE * DEPTH * 2)
// Eight coordinates of every row of a tile.
#define COLUMN_BYTES (TILE * 16)

#define WARP 32
#define ALL_LANES 0xffffffffu

DEVICE u32 shared_address(const void* pointer) { return (u32)__cvta_generic_to_shared(pointer); }

// A group holds one block of queries and walks a run of point tiles. Queries vary fastest, so that
// the groups running together find the points in the cache.
struct Share {
  u32 query_block;
  u32 first_tile;
  u32 end_tile;

  __device__ Share(u32 query_blocks, u32 first, u32 end, u32 run)
      : query_block(blockIdx.x % query_blocks),
        first_tile(first + blockIdx.x / query_blocks * run),
        end_tile(min(first_tile + run, end)) {}
};

// In both instruction families a thread's sums come in fours: two adjacent columns of one row, then
// the same columns eight rows down. The next four lie eight columns on.
// Returns a bit for each of its 2 * FOURS sums in the upper or lower row that passes the filter.
template <u32 FOURS>
DEVICE u32 passing(const float (&sums)[4 * FOURS], u32 lower, const float2 (&biases)[FOURS],
                   float threshold) {
  u32 mask = 0;
  UNROLL for (int four = FOURS - 1; four >= 0; four--) {
    // Shifts in the sign of score - threshold. Equal infinities give a NaN whose sign is clear.
    mask = __funnelshift_l(float_bits(sums[4 * four + 2 * lower + 1] + biases[four].y - threshold),
                           mask, 1);
    mask = __funnelshift_l(float_bits(sums[4 * four + 2 * lower] + biases[four].x - threshold),
                           mask, 1);
  }
  return mask;
}

#define QUEUE_ROUNDS 4
#define QUEUE_ENTRIES (QUEUE_ROUNDS * WARP)

struct Survivors {
  u32 query;
  u32 first_position;
  u32 mask;
};

// A warp's survivors wait here, so that it meets the latency of global atomics once for many.
// All lanes of the warp take part in each call.
struct SurvivorQueue {
  Survivors* entries;
  u32* counts;
  u64* candidates;
  u32 capacity;
  u32 size;

  __device__ __forceinline__ void push(Survivors found) {
    u32 pushing = __ballot_sync(ALL_LANES, found.mask != 0);
    if (found.mask != 0) {
      entries[size + __popc(pushing & ((1u << threadIdx.x % WARP) - 1))] = found;
    }
    size += __popc(pushing);
    if (size > QUEUE_ENTRIES - WARP) {
      flush();
    }
  }

  __device__ __forceinline__ void flush() {
    drain(entries, size, counts, candidates, capacity);
    size = 0;
  }

  static __device__ __forceinline__ void drain(const Survivors* entries, u32 size, u32* counts,
                                               u64* candidates, u32 capacity) {
    __syncwarp();
    u32 slots[QUEUE_ROUNDS];
    UNROLL for (u32 round = 0; round < QUEUE_ROUNDS; round++) {
      u32 at = round * WARP + threadIdx.x % WARP;
      slots[round] =
          at < size ? atomicAdd(counts + entries[at].query, __popc(entries[at].mask)) : capacity;
    }
    UNROLL for (u32 round = 0; round < QUEUE_ROUNDS; round++) {
      Survivors found = entries[round * WARP + threadIdx.x % WARP];
      _Pragma("unroll 1") for (u32 slot = slots[round]; slot < capacity && found.mask != 0;
                               slot++) {
        u32 bit = lowest_bit(found.mask);
        candidates[(u64)found.query * capacity + slot] =
            found.first_position + bit / 2 * 8 + bit % 2;
        found.mask &= found.mask - 1;
      }
    }
    __syncwarp();
  }
};
