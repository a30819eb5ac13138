// The product filter on mma.sync, for NVIDIA's compute capability 8.0 and up. Four warps cover a
// tile of queries by a tile of points, 64 x 64 each. Slices arrive by cp.async through a ring of
// stages that runs on across tiles.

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
    // When the ring holds a whole number of tiles, each stage keeps its slice of the queries for
    // good.
    if (ring->requested < STAGES || STAGES % ring->slices != 0) {
      copy_slice(stage, ring->queries + ring->query_slice * SLICE_BYTES);
    }
    copy_slice(stage + SLICE_BYTES, ring->points + (u64)ring->requested * SLICE_BYTES);
  }
  asm volatile("cp.async.commit_group;");
  ring->requested++;
  ring->query_slice = ring->query_slice + 1 == ring->slices ? 0 : ring->query_slice + 1;
}

DEVICE void load_matrices(u32* into, u32 address) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3])
               : "r"(address));
}

// Adds one stage to a warp's sums, given the addresses of the rows that this lane names to
// ldmatrix.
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
