// The product filter on mma.sync, for NVIDIA's compute capability 8.0 and up. knn/tensor.h
// describes the operands and the result. A group of four warps multiplies one tile of queries by
// one tile of points after another:
//
//                  64 points  64 points
//                +----------+----------+     A warp's 64 x 64 sums are 4 x 8 blocks of 16 x 8.
//   64 queries   |  warp 0  |  warp 1  |     Each thread has one fragment of every block in
//                +----------+----------+     its registers: 128 sums, for 8 queries.
//   64 queries   |  warp 2  |  warp 3  |
//                +----------+----------+
//
// All threads both copy and multiply. A step is one slice of one tile of points. Its operands
// arrive by cp.async in a ring of STAGES stages, each [query slice | point slice], and are
// requested STAGES - 1 steps ahead, even across the end of a tile.

#define FRAGMENTS 8
#include "knn/half.h"
#include "knn/tensor.h"

#define STAGE_BYTES (2 * SLICE_BYTES)

typedef struct {
  u32 stages;
  // The first slices of the group's queries and points.
  GLOBAL const char* queries;
  GLOBAL const char* points;
  u32 slices, steps;
  u32 requested, query_slice;
} Ring;

DEVICE void copy_slice(u32 to, GLOBAL const char* from) {
  UNROLL for (u32 at = 0; at < SLICE_BYTES; at += THREADS * 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to + at + thread_id() * 16),
                 "l"((u64)(from + at + thread_id() * 16)));
  }
}

DEVICE void request_stage(Ring* ring) {
  if (ring->requested < ring->steps) {
    u32 stage = ring->stages + ring->requested % STAGES * STAGE_BYTES;
    // If `slices` divides STAGES, a stage always holds the same slice of the queries, so they are
    // copied only on the first lap of the ring.
    if (ring->requested < STAGES || STAGES % ring->slices != 0) {
      copy_slice(stage, ring->queries + ring->query_slice * SLICE_BYTES);
    }
    copy_slice(stage + SLICE_BYTES, ring->points + (u64)ring->requested * SLICE_BYTES);
  }
  asm volatile("cp.async.commit_group;");
  ring->requested++;
  ring->query_slice = ring->query_slice + 1 == ring->slices ? 0 : ring->query_slice + 1;
}

// Adds one stage's products to a warp's sums. `query_row` and `point_row` are the addresses that
// this lane passes to ldmatrix.
DEVICE void multiply_stage(float* sums, u32 query_row, u32 point_row) {
  UNROLL for (u32 column = 0; column < DEPTH / 8; column += 2) {
    u32 a[16];
    u32 b[16];
    UNROLL for (u32 i = 0; i < 4; i++) {
      load_matrices(a + 4 * i, query_row + column * COLUMN_BYTES + i * 16 * 16);
      load_matrices(b + 4 * i, point_row + column * COLUMN_BYTES + i * 16 * 16);
    }
    UNROLL for (u32 i = 0; i < 4; i++) {
      UNROLL for (u32 j = 0; j < FRAGMENTS; j++) {
        mma_16x8x16(sums + 4 * (i * FRAGMENTS + j), a + 4 * i, b + 2 * j);
      }
    }
  }
}

KERNEL filter(GLOBAL const char* queries, u32 rows, GLOBAL const char* points,
              GLOBAL const float* biases, u32 slices, u32 first, u32 end, u32 tiles_per_group,
              GLOBAL const float* thresholds, GLOBAL u32* counts, GLOBAL u64* candidates,
              u32 capacity) {
  DYNAMIC_LOCAL(stages);
  LOCAL Survivors survivors[WARPS * QUEUE_ENTRIES];
  GroupWork work = group_work((rows + TILE - 1) / TILE, first, end, tiles_per_group);
  u32 lane = lane_id();
  u32 top = warp_id() / 2 * 64;
  u32 left = warp_id() % 2 * 64;
  SurvivorQueue queue = {survivors + warp_id() * QUEUE_ENTRIES, counts, candidates, capacity, 0};
  Ring ring = {local_address(stages),
               queries + (u64)work.query_block * slices * SLICE_BYTES,
               points + (u64)work.first_tile * slices * SLICE_BYTES,
               slices,
               (work.end_tile - work.first_tile) * slices,
               0,
               0};
  UNROLL for (u32 stage = 1; stage < STAGES; stage++) { request_stage(&ring); }

  u32 first_query = work.query_block * TILE + top + lane / 4;
  float threshold[8];
  UNROLL for (u32 i = 0; i < 8; i++) {
    threshold[i] = first_query + 8 * i < rows ? thresholds[first_query + 8 * i] : -INFINITE;
  }
  u32 query_row = ring.stages + (top + lane % 16) * 16 + lane / 16 * COLUMN_BYTES;
  u32 point_row = ring.stages + SLICE_BYTES + (left + lane % 8 + lane / 16 * 8) * 16 +
                  lane / 8 % 2 * COLUMN_BYTES;
  u32 step = 0;
  for (u32 tile = work.first_tile; tile < work.end_tile; tile++) {
    u32 first_position = tile * TILE + left + lane % 4 * 2;
    float2 bias[FRAGMENTS];
    UNROLL for (u32 j = 0; j < FRAGMENTS; j++) {
      bias[j] = *(GLOBAL const float2*)(biases + first_position + 8 * j);
    }
    float sums[16 * FRAGMENTS];
    UNROLL for (u32 i = 0; i < 16 * FRAGMENTS; i++) { sums[i] = 0.0f; }
    _Pragma("unroll 1") for (u32 slice = 0; slice < slices; slice++, step++) {
      asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
      group_barrier();
      request_stage(&ring);
      u32 offset = step % STAGES * STAGE_BYTES;
      multiply_stage(sums, query_row + offset, point_row + offset);
    }
    UNROLL for (u32 i = 0; i < 8; i++) {
      queue_push(&queue, work, first_query + 8 * i, first_position,
                 passing_mask(sums + i / 2 * 4 * FRAGMENTS, i % 2, bias, threshold[i]));
    }
  }
  queue_flush(&queue, work);
}
