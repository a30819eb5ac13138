// A dense product on Hopper's wgmma, as a warp-specialised pipeline. knn/slices.h describes the
// operands, and the includer decides what becomes of the sums. A group has three warpgroups of 128
// threads:
//
//   warpgroup 0      producer: one thread fills a ring of STAGES stages by bulk copies
//   warpgroups 1, 2  consumers: each multiplies its own tile of queries by every tile of points
//
//                          one stage: three slices of 8 KB
//                  +--------------+--------------+--------------+
//   producer ----> | queries of   | queries of   | points,      | ----> consumers
//   waits for      | consumer 0   | consumer 1   | for both     |       wait for
//   `empty`        +--------------+--------------+--------------+       `full`
//
// A step is one slice of one tile of points, and uses stage step % STAGES. A consumer keeps a
// tile's 128 x 128 sums in registers, as two wgmma results of 64 rows; its warp w has rows 16w to
// 16w + 15 of each. The consumers take turns, so that one tests its sums while the other uses the
// tensor cores.
//
// With a CLUSTER_SIZE of 2, both groups of a thread block cluster have the same queries and
// different points. Each fetches one consumer's queries and multicasts them to both.

#define FRAGMENTS 16
#include "knn/hopper.cuh"
#include "knn/slices.h"
#include "primitives/group.h"

#define WARPGROUP 128
#define CONSUMERS 2
#define ALL_LANES 0xffffffffu
// The most slices of a tile that a consumer starts before it lets the other begin.
#define TURN_SLICES (STAGES / 2)
// A slice of each consumer's queries, then one of the points.
#define STAGE_BYTES ((CONSUMERS + 1) * SLICE_BYTES)

// The shared-memory addresses of the stages, and of each stage's two 8-byte mbarriers.
struct Ring {
  u32 stages;
  u32 full_barriers;
  u32 empty_barriers;

  __device__ u32 stage(u32 step) const { return stages + step % STAGES * STAGE_BYTES; }
  __device__ u32 full(u32 step) const { return full_barriers + step % STAGES * 8; }
  __device__ u32 empty(u32 step) const { return empty_barriers + step % STAGES * 8; }
};

DEVICE void produce(Ring ring, GroupWork work, const char* queries, const char* points,
                    u32 slices) {
  // If `slices` divides STAGES, a stage always holds the same slice of the queries, so they are
  // copied only on the first lap of the ring.
  u32 steps = (work.end_tile - work.first_tile) * slices;
  u32 query_steps = STAGES % slices == 0 ? STAGES : steps;
  for (u32 step = 0, slice = 0; step < steps; step++, slice = slice + 1 == slices ? 0 : slice + 1) {
    barrier_wait(ring.empty(step), (step / STAGES + 1) % 2);
    barrier_expect(ring.full(step), step < query_steps ? STAGE_BYTES : SLICE_BYTES);
    if (step < query_steps && CLUSTER_SIZE > 1) {
      u32 consumer = group_id() % CLUSTER_SIZE;
      u64 tile = work.query_block * CONSUMERS + consumer;
      bulk_copy_to_pair(ring.stage(step) + consumer * SLICE_BYTES,
                        queries + (tile * slices + slice) * SLICE_BYTES, SLICE_BYTES,
                        ring.full(step));
    } else if (step < query_steps) {
      UNROLL for (u32 consumer = 0; consumer < CONSUMERS; consumer++) {
        u64 tile = work.query_block * CONSUMERS + consumer;
        bulk_copy(ring.stage(step) + consumer * SLICE_BYTES,
                  queries + (tile * slices + slice) * SLICE_BYTES, SLICE_BYTES, ring.full(step));
      }
    }
    bulk_copy(ring.stage(step) + CONSUMERS * SLICE_BYTES,
              points + ((u64)work.first_tile * slices + step) * SLICE_BYTES, SLICE_BYTES,
              ring.full(step));
  }
}

// Tells the producer of every group in the cluster that this warp has finished reading a stage.
DEVICE void release_stage(Ring ring, u32 step) {
  if (lane_id() < CLUSTER_SIZE) {
    CLUSTER_SIZE == 1 ? barrier_arrive(ring.empty(step))
                      : barrier_arrive_at(ring.empty(step), lane_id());
  }
}

// Starts the asynchronous products of one stage. With `overwrite` they replace the sums instead of
// adding to them.
DEVICE void multiply_stage(float (&sums)[2][64], u32 queries, u32 points, bool overwrite) {
  wgmma_fence();
  UNROLL for (u32 column = 0; column < DEPTH / 8; column += 2) {
    UNROLL for (u32 half = 0; half < 2; half++) {
      wgmma_64x128x16(
          sums[half],
          matrix_descriptor(queries + column * COLUMN_BYTES + half * 64 * 16, COLUMN_BYTES),
          matrix_descriptor(points + column * COLUMN_BYTES, COLUMN_BYTES),
          !overwrite || column > 0);
    }
  }
  wgmma_commit();
}

// Each consumer thread holds sums for four queries. This is number i of them.
DEVICE u32 own_query(GroupWork work, u32 consumer, u32 i) {
  return (work.query_block * CONSUMERS + consumer) * TILE + threadIdx.x % WARPGROUP / 32 * 16 +
         lane_id() / 4 + i / 2 * 64 + i % 2 * 8;
}

// Runs one consumer warpgroup, and calls `take(tile, sums, bias)` for each tile of points. Query i
// has its sums in sums[i / 2], as the row i % 2 of knn/tensor.h's diagram.
template <typename Take>
DEVICE void consume(Ring ring, GroupWork work, u32 consumer, const float* biases, u32 slices,
                    Take take) {
  u32 lane = lane_id();
  float sums[2][64];
  u32 step = 0;
  for (u32 tile = work.first_tile; tile < work.end_tile; tile++) {
    u32 first_position = tile * TILE + lane % 4 * 2;
    float2 bias[FRAGMENTS];
    UNROLL for (u32 j = 0; j < FRAGMENTS; j++) {
      bias[j] = *(const float2*)(biases + first_position + 8 * j);
    }

    // The consumers take turns to start a tile; consumer c waits at named barrier 1 + c. The turn
    // passes after TURN_SLICES at most, or the leader would wait for stages that the other consumer
    // has not begun to release.
    if (consumer == 1 || tile > work.first_tile) {
      named_barrier_wait(1 + consumer, CONSUMERS * WARPGROUP);
    }
    bool passes_turn = consumer == 0 || tile + 1 < work.end_tile;
    _Pragma("unroll 1") for (u32 slice = 0; slice < slices; slice++, step++) {
      barrier_wait(ring.full(step), step / STAGES % 2);
      multiply_stage(sums, ring.stage(step) + consumer * SLICE_BYTES,
                     ring.stage(step) + CONSUMERS * SLICE_BYTES, slice == 0);
      if (passes_turn && slice + 1 == min(slices, (u32)TURN_SLICES)) {
        named_barrier_arrive(2 - consumer, CONSUMERS * WARPGROUP);
      }
      wgmma_wait<1>();
      if (slice > 0) {
        release_stage(ring, step - 1);
      }
    }
    wgmma_wait<0>();
    pin_registers(sums[0]);
    pin_registers(sums[1]);
    release_stage(ring, step - 1);
    take(tile, sums, bias);
  }
}

#if CLUSTER_SIZE > 1
#define CLUSTER_DIMS __cluster_dims__(CLUSTER_SIZE, 1, 1)
#define cluster_or_group_barrier cluster_barrier
#else
#define CLUSTER_DIMS
#define cluster_or_group_barrier group_barrier
#endif

// Runs a group. Each consumer calls `run_consumer(ring, work, consumer)`, which must call consume.
template <typename RunConsumer>
DEVICE void run_pipeline(const char* queries, u32 rows, const char* points, u32 slices, u32 first,
                         u32 end, u32 tiles_per_group, RunConsumer run_consumer) {
  DYNAMIC_LOCAL(stages);
  __shared__ u64 full[STAGES];
  __shared__ u64 empty[STAGES];
  Ring ring = {local_address(stages), local_address(full), local_address(empty)};
  GroupWork work =
      group_work((rows + CONSUMERS * TILE - 1) / (CONSUMERS * TILE), first, end, tiles_per_group);
  if (threadIdx.x < STAGES) {
    barrier_init(ring.full(threadIdx.x), 1);
    barrier_init(ring.empty(threadIdx.x), CLUSTER_SIZE * CONSUMERS * WARPGROUP / 32);
    fence_async_proxy();
  }
  cluster_or_group_barrier();

  // Read through a shuffle, which tells the compiler that a warp's lanes agree on it.
  u32 warpgroup = __shfl_sync(ALL_LANES, threadIdx.x / WARPGROUP, 0);
  if (warpgroup == 0) {
    // The producer gives up registers so that each consumer thread can hold 128 sums.
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (threadIdx.x == 0) {
      produce(ring, work, queries, points, slices);
    }
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    run_consumer(ring, work, warpgroup - 1);
  }
  if (CLUSTER_SIZE > 1) {
    // No group may leave while another can still reach its barriers.
    cluster_or_group_barrier();
  }
}
