// The scan of lists/summary.h on mma.sync, for NVIDIA's compute capability 8.0 and up. Groups take
// tasks from a counter until none is left. Each of a group's four warps multiplies 32 of the task's
// pairs by one tile after another, and a warp that has no pair only copies.
//
// Lists start at any row, so a tile here may straddle two of the operand's own (knn/pack.h). Each
// thread therefore copies one row. A step is one slice of one tile, and its operands arrive by
// cp.async in a ring of STAGES stages, each [slice of the pairs | slice of the points].
#include "knn/half.h"
#include "knn/slices.h"
#include "lists/summary.h"
#include "primitives/group.h"

#define FRAGMENTS 16
#define STAGE_BYTES (2 * SLICE_BYTES)

typedef struct {
  u32 stages;
  GLOBAL const char* points;
  // This thread's query, at its first slice.
  GLOBAL const char* query;
  bool has_query;
  u32 slices;
  // The next step to request: its number, its slice, and the first position of its tile.
  u32 step, slice, first;
  u32 end;
} Ring;

DEVICE GLOBAL const char* row_address(GLOBAL const char* operand, u32 row, u32 slices) {
  return operand + (u64)(row / TILE) * slices * SLICE_BYTES + row % TILE * 16;
}

DEVICE void copy_row(u32 slice, GLOBAL const char* from) {
  UNROLL for (u32 column = 0; column < SLICE_BYTES; column += COLUMN_BYTES) {
    asm volatile(
        "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(slice + column + thread_id() * 16),
        "l"((u64)(from + column)));
  }
}

DEVICE void request_stage(Ring* ring) {
  if (ring->first < ring->end) {
    u32 stage = ring->stages + ring->step % STAGES * STAGE_BYTES;
    // If `slices` divides STAGES, a stage always holds the same slice of the queries.
    if (ring->has_query && (ring->step < STAGES || STAGES % ring->slices != 0)) {
      copy_row(stage, ring->query + ring->slice * SLICE_BYTES);
    }
    u32 position = min(ring->first + thread_id(), ring->end - 1);
    copy_row(stage + SLICE_BYTES,
             row_address(ring->points, position, ring->slices) + ring->slice * SLICE_BYTES);
  }
  asm volatile("cp.async.commit_group;");
  ring->step++;
  ring->slice = ring->slice + 1 == ring->slices ? 0 : ring->slice + 1;
  ring->first += ring->slice == 0 ? TILE : 0;
}

// Adds one stage's products to a warp's sums. `query_row` and `point_row` are the addresses that
// this lane passes to ldmatrix.
DEVICE void multiply_stage(float* sums, u32 query_row, u32 point_row) {
  UNROLL for (u32 column = 0; column < DEPTH / 8; column += 2) {
    u32 a[8];
    load_matrices(a, query_row + column * COLUMN_BYTES);
    load_matrices(a + 4, query_row + column * COLUMN_BYTES + 16 * 16);
    UNROLL for (u32 j = 0; j < FRAGMENTS; j += 2) {
      u32 b[4];
      load_matrices(b, point_row + column * COLUMN_BYTES + j * 8 * 16);
      UNROLL for (u32 i = 0; i < 2; i++) {
        mma_16x8x16(sums + 4 * (i * FRAGMENTS + j), a + 4 * i, b);
        mma_16x8x16(sums + 4 * (i * FRAGMENTS + j + 1), a + 4 * i, b + 2);
      }
    }
  }
}

DEVICE float bias_at(GLOBAL const float* biases, u32 position, u32 end) {
  return position < end ? biases[position] : HUGE_BIAS;
}

KERNEL scan_lists(GLOBAL const Task* tasks, GLOBAL u32* totals, GLOBAL const char* queries,
                  GLOBAL const PairTerms* terms, GLOBAL const char* points,
                  GLOBAL const float* biases, u32 dim, u32 block_tiles, GLOBAL i64* summaries) {
  DYNAMIC_LOCAL(stages);
  // A warp can be one tile ahead of another, so the biases of two are kept.
  LOCAL float tile_biases[2 * TILE];
  LOCAL PairTerms pair_terms[TILE];
  LOCAL u32 next_number[1];
  u32 lane = lane_id();
  u32 slices = dim / DEPTH;
  u32 task_count = totals[TOTAL_TASKS];
  for (u32 number = group_id(); number < task_count; number = *next_number) {
    Task task = tasks[number];
    u32 taken = thread_id() == 0 ? atomic_add_global(totals + TASKS_TAKEN, 1) : 0;
    u32 pair = task.first_pair + min(thread_id(), task.pairs - 1);
    Ring ring = {local_address(stages),
                 points,
                 row_address(queries, pair, slices),
                 thread_id() < task.pairs,
                 slices,
                 0,
                 0,
                 task.first,
                 task.end};
    UNROLL for (u32 stage = 1; stage < STAGES; stage++) { request_stage(&ring); }
    float next_bias = bias_at(biases, task.first + thread_id(), task.end);
    pair_terms[thread_id()] = terms[pair];

    // The warps take the rows in turn, so that tasks of few pairs spread over all the tensor cores.
    u32 top = (warp_id() + number) % WARPS * 32;
    u32 query_row = ring.stages + (top + lane % 16) * 16 + lane / 16 * COLUMN_BYTES;
    u32 point_row =
        ring.stages + SLICE_BYTES + (lane % 8 + lane / 16 * 8) * 16 + lane / 8 % 2 * COLUMN_BYTES;
    TwoLeast least[4];
    UNROLL for (u32 i = 0; i < 4; i++) { least[i] = two_least_start(); }
    u32 tiles = (task.end - task.first + TILE - 1) / TILE;
    u32 step = 0;
    for (u32 tile = 0; tile < tiles; tile++) {
      IN_LOCAL float* own_biases = tile_biases + tile % 2 * TILE;
      own_biases[thread_id()] = next_bias;
      next_bias = bias_at(biases, task.first + (tile + 1) * TILE + thread_id(), task.end);
      float sums[8 * FRAGMENTS];
      UNROLL for (u32 i = 0; i < 8 * FRAGMENTS; i++) { sums[i] = 0.0f; }
      _Pragma("unroll 1") for (u32 slice = 0; slice < slices; slice++, step++) {
        asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
        group_barrier();
        request_stage(&ring);
        if (top < task.pairs) {
          u32 offset = step % STAGES * STAGE_BYTES;
          multiply_stage(sums, query_row + offset, point_row + offset);
        }
      }
      if (top < task.pairs) {
        float2 bias[FRAGMENTS];
        UNROLL for (u32 j = 0; j < FRAGMENTS; j++) {
          bias[j] = *(IN_LOCAL const float2*)(own_biases + 8 * j + lane % STRANDS * 2);
        }
        u32 tile_in_block = tile & (block_tiles - 1);
        UNROLL for (u32 i = 0; i < 4; i++) {
          add_fragments(least + i, sums + i / 2 * 4 * FRAGMENTS, i % 2, bias, tile_in_block);
        }
        if (tile_in_block + 1 == block_tiles || tile + 1 == tiles) {
          u32 block = task.skipped_blocks + (tile >> lowest_bit(block_tiles));
          UNROLL for (u32 i = 0; i < 4; i++) {
            u32 row = top + lane / 4 + 8 * i;
            if (row < task.pairs) {
              write_summary(least[i], pair_terms[row], block, lane % STRANDS, summaries);
            }
            least[i] = two_least_start();
          }
        }
      }
    }
    if (thread_id() == 0) {
      *next_number = group_count() + taken;
    }
    group_barrier();
  }
}
