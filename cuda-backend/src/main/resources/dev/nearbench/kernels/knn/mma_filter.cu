// The product filter on mma.sync, for compute capability 8.0 and up. Four warps cover a tile of
// queries by a tile of points, 64 x 64 each. Slices arrive by cp.async through a ring of stages
// that runs on across tiles.

#include "knn/tensor.cuh"

#define STAGE_BYTES (2 * SLICE_BYTES)

DEVICE void copy_slice(u32 to, const char* from) {
  UNROLL for (u32 at = 0; at < SLICE_BYTES; at += THREADS * 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to + at + threadIdx.x * 16),
                 "l"(from + at + threadIdx.x * 16));
  }
}

DEVICE void load_matrices(u32 (&into)[4], u32 address) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3])
               : "r"(address));
}

DEVICE void multiply_add(float* sums, const u32 (&a)[4], const u32* b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
      "{%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// Adds one stage to a warp's sums, given the addresses of the rows that this lane names to
// ldmatrix.
DEVICE void multiply_stage(float (&sums)[4][32], u32 query_row, u32 point_row) {
  UNROLL for (u32 column = 0; column < DEPTH / 8; column += 2) {
    u32 a[4][4];
    u32 b[4][4];
    UNROLL for (u32 i = 0; i < 4; i++) {
      load_matrices(a[i], query_row + column * COLUMN_BYTES + i * 16 * 16);
      load_matrices(b[i], point_row + column * COLUMN_BYTES + i * 16 * 16);
    }
    UNROLL for (u32 i = 0; i < 4; i++) {
      UNROLL for (u32 j = 0; j < 8; j++) {
        multiply_add(sums[i] + 4 * j, a[i], b[j / 2] + j % 2 * 2);
      }
    }
  }
}

KERNEL filter(const char* queries, u32 rows, const char* points, const float* biases, u32 slices,
              u32 first_tile, u32 end_tile, u32 run, const float* thresholds, u32* counts,
              u64* candidates, u32 capacity) {
  extern __shared__ __align__(128) char stages[];
  __shared__ Survivors waiting[THREADS / WARP][QUEUE_ENTRIES];
  Share share((rows + TILE - 1) / TILE, first_tile, end_tile, run);
  u32 lane = threadIdx.x % WARP;
  u32 top = threadIdx.x / WARP / 2 * 64;
  u32 left = threadIdx.x / WARP % 2 * 64;
  u32 ring = shared_address(stages);
  SurvivorQueue queue = {waiting[threadIdx.x / WARP], counts, candidates, capacity, 0};

  // When the ring holds a whole number of tiles, each stage keeps its slice of the queries for
  // good.
  u32 steps = (share.end_tile - share.first_tile) * slices;
  u32 query_steps = STAGES % slices == 0 ? STAGES : steps;
  u32 requested = 0;
  u32 query_slice = 0;
  auto request_stage = [&] {
    if (requested < steps) {
      u32 stage = ring + requested % STAGES * STAGE_BYTES;
      if (requested < query_steps) {
        copy_slice(stage, queries + ((u64)share.query_block * slices + query_slice) * SLICE_BYTES);
      }
      copy_slice(stage + SLICE_BYTES,
                 points + ((u64)share.first_tile * slices + requested) * SLICE_BYTES);
    }
    asm volatile("cp.async.commit_group;");
    requested++;
    query_slice = query_slice + 1 == slices ? 0 : query_slice + 1;
  };
  UNROLL for (u32 stage = 1; stage < STAGES; stage++) { request_stage(); }

  u32 first_query = share.query_block * TILE + top + lane / 4;
  float threshold[8];
  UNROLL for (u32 i = 0; i < 8; i++) {
    threshold[i] = first_query + 8 * i < rows ? thresholds[first_query + 8 * i] : -INFINITE;
  }
  u32 query_row = ring + (top + lane % 16) * 16 + lane / 16 * COLUMN_BYTES;
  u32 point_row =
      ring + SLICE_BYTES + (left + lane % 8 + lane / 16 * 8) * 16 + lane / 8 % 2 * COLUMN_BYTES;

  u32 step = 0;
  for (u32 tile = share.first_tile; tile < share.end_tile; tile++) {
    u32 first_position = tile * TILE + left + lane % 4 * 2;
    float2 bias[8];
    UNROLL for (u32 j = 0; j < 8; j++) {
      bias[j] = *(const float2*)(biases + first_position + 8 * j);
    }

    float sums[4][32] = {};
    _Pragma("unroll 1") for (u32 slice = 0; slice < slices; slice++, step++) {
      asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
      __syncthreads();
      u32 offset = step % STAGES * STAGE_BYTES;
      multiply_stage(sums, query_row + offset, point_row + offset);
      request_stage();
    }

    UNROLL for (u32 i = 0; i < 8; i++) {
      queue.push(
          {first_query + 8 * i, first_position, passing(sums[i / 2], i % 2, bias, threshold[i])});
    }
  }
  queue.flush();
}
