// The scan of lists/summary.h in float32, for any device. A group multiplies 32 pairs by one tile
// after another. A thread holds one strand of two of the pairs. Slices of the tile pass through
// local memory, transposed and in the order of the strands.
#include "lists/summary.h"

#define DEPTH 8
#define ROWS 2
#define ROW_STEP (THREADS / STRANDS)
// Padded so that the strands start in different banks.
#define STRAND_PITCH (TILE_PLACES + 4)
#define AXIS_PITCH (STRANDS * STRAND_PITCH)

DEVICE void load_slice(GLOBAL const float* from, float* slice) {
  UNROLL for (u32 i = 0; i < DEPTH; i += 4) {
    float4 four = *(GLOBAL const float4*)(from + i);
    slice[i] = four.x;
    slice[i + 1] = four.y;
    slice[i + 2] = four.z;
    slice[i + 3] = four.w;
  }
}

// Positions past the end repeat the last.
DEVICE void stage_slice(GLOBAL const float* points, u32 first, u32 end, u32 dim,
                        IN_LOCAL float* staged) {
  UNROLL for (u32 round = 0; round < LIST_TILE / THREADS; round++) {
    u32 row = round * THREADS + thread_id();
    float slice[DEPTH];
    load_slice(points + (u64)min(first + row, end - 1) * dim, slice);
    UNROLL for (u32 axis = 0; axis < DEPTH; axis++) {
      staged[axis * AXIS_PITCH + row / 2 % STRANDS * STRAND_PITCH + row / 8 * 2 + row % 2] =
          slice[axis];
    }
  }
}

DEVICE void add_slice(const float* queries, IN_LOCAL const float* strand, float* sums) {
  UNROLL for (u32 axis = 0; axis < DEPTH; axis++) {
    UNROLL for (u32 place = 0; place < TILE_PLACES; place += 4) {
      float4 four = *(IN_LOCAL const float4*)(strand + axis * AXIS_PITCH + place);
      UNROLL for (u32 row = 0; row < ROWS; row++) {
        float query = queries[row * DEPTH + axis];
        float* own = sums + row * TILE_PLACES + place;
        own[0] = fma(query, four.x, own[0]);
        own[1] = fma(query, four.y, own[1]);
        own[2] = fma(query, four.z, own[2]);
        own[3] = fma(query, four.w, own[3]);
      }
    }
  }
}

// Rows have `dim` floats, a multiple of DEPTH.
KERNEL scan_lists(GLOBAL const Task* tasks, GLOBAL u32* totals, GLOBAL const float* queries,
                  GLOBAL const PairTerms* terms, GLOBAL const float* points,
                  GLOBAL const float* biases, u32 dim, u32 block_tiles, GLOBAL i64* summaries) {
  LOCAL float staged[DEPTH * AXIS_PITCH];
  u32 strand = thread_id() % STRANDS;
  u32 task_count = totals[TOTAL_TASKS];
  for (u32 number = group_id(); number < task_count; number += group_count()) {
    Task task = tasks[number];
    u32 tiles = (task.end - task.first + LIST_TILE - 1) / LIST_TILE;
    TwoLeast least[ROWS] = {two_least_start(), two_least_start()};
    for (u32 tile = 0; tile < tiles; tile++) {
      u32 first = task.first + tile * LIST_TILE;
      float sums[ROWS * TILE_PLACES];
      UNROLL for (u32 i = 0; i < ROWS * TILE_PLACES; i++) { sums[i] = 0.0f; }
      for (u32 done = 0; done < dim; done += DEPTH) {
        stage_slice(points + done, first, task.end, dim, staged);
        group_barrier();
        if (thread_id() / STRANDS < task.pairs) {
          float slices[ROWS * DEPTH];
          UNROLL for (u32 row = 0; row < ROWS; row++) {
            u32 pair =
                task.first_pair + min(thread_id() / STRANDS + row * ROW_STEP, task.pairs - 1);
            load_slice(queries + (u64)pair * dim + done, slices + row * DEPTH);
          }
          add_slice(slices, staged + strand * STRAND_PITCH, sums);
        }
        group_barrier();
      }
      UNROLL for (u32 row = 0; row < ROWS; row++) {
        u32 pair = thread_id() / STRANDS + row * ROW_STEP;
        if (pair < task.pairs) {
          TwoLeast own = two_least_start();
          UNROLL for (u32 place = 0; place < TILE_PLACES; place++) {
            u32 position = first + strand_position(strand, place);
            float bias = position < task.end ? biases[position] : HUGE_BIAS;
            two_least_add(&own, with_place(sums[row * TILE_PLACES + place] + bias, place));
          }
          add_tile(least + row, own, tile % block_tiles);
          if ((tile + 1) % block_tiles == 0 || tile + 1 == tiles) {
            write_summary(least[row], terms[task.first_pair + pair],
                          task.skipped_blocks + tile / block_tiles, strand, summaries);
            least[row] = two_least_start();
          }
        }
      }
    }
  }
}
