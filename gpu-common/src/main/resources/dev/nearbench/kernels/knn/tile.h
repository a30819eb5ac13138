// The scores of TILE queries against TILE points, computed like a register-blocked matrix product.
// Slices of DEPTH coordinates pass through local memory, transposed and double-buffered. Each of
// the group's SIDE x SIDE threads ends with SPAN x SPAN scores in its registers, as four blocks of
// 4 x 4:
//
//                   points: tile_column(j)
//                 0          TILE / 2              a slice in local memory
//               0 +-----------+-----------+        +---------------------------+
//   queries:      |  ##       |  ##       |        | coordinate 0 of TILE rows |
//   tile_row(i)   |           |           |        | coordinate 1              |
//        TILE / 2 +-----------+-----------+        | ...                       |
//                 |  ##       |  ##       |        | coordinate DEPTH - 1      |
//                 |           |           |        +---------------------------+
//                 +-----------+-----------+         PITCH floats to a line
//
// The includer decides what becomes of the scores.

#include "primitives/keys.h"
#include "knn/score.h"

#define SPAN 8
#define TILE (SIDE * SPAN)
#define DEPTH 8
// Padded so that the transposing stores fall in different banks.
#define PITCH (TILE + 4)
#define SLICE (DEPTH * PITCH)
#define LOADS (TILE * DEPTH / 4 / THREADS)
// Two operands, each double-buffered.
#define TILE_LOCAL_FLOATS (4 * SLICE)

// The operands of a product are packed, in rows of whole slices.
#ifdef SCORE_PACKED_PRODUCT
#define PACKED true
#else
#define PACKED false
#endif

// A CPU device tests for a short slice all the same: without that, PoCL 7 takes ten times as long.
#ifdef CPU_DEVICE
#define WHOLE_SLICES false
#else
#define WHOLE_SLICES PACKED
#endif

// Lp's step is long enough to hide a loop, and slow to compile unrolled.
#ifdef SCORE_LP
#define UNROLL_DEPTH _Pragma("unroll 1")
#else
#define UNROLL_DEPTH UNROLL
#endif

// The rows from `first` on, in shuffled order, of a buffer of `count` rows. Those past the end
// repeat the last, and the caller ignores their scores.
typedef struct {
  u32 first;
  u32 count;
  u32 stride;
} Operand;

// A thread's rows and columns are two runs of four, half a tile apart. Each 32 consecutive threads
// form a patch of 4 x 8, which reads local memory in the fewest transactions.
DEVICE u32 tile_row(u32 i) {
  u32 place = thread_id() / 8 % 4 + thread_id() / 32 / (SIDE / 8) * 4;
  return 4 * place + i % 4 + i / 4 * (TILE / 2);
}

DEVICE u32 tile_column(u32 j) {
  u32 place = thread_id() % 8 + thread_id() / 32 % (SIDE / 8) * 8;
  return 4 * place + j % 4 + j / 4 * (TILE / 2);
}

// Returns the offset of the row that this thread fetches in its load number `load`.
DEVICE u64 fetched_row(Operand operand, u32 load, u32 dim) {
  u32 position = min(operand.first + (thread_id() + load * THREADS) / 2, operand.count - 1);
  return (u64)shuffled_id(position, operand.stride, operand.count) * dim;
}

// Past a row's end this returns zeros, or for packed rows values that are never used.
DEVICE float4 fetch_four(GLOBAL const float* row, u32 first, u32 dim) {
  return PACKED ? *(GLOBAL const float4*)(row + min(first, dim - 4)) : load_four(row, first, dim);
}

DEVICE void store_transposed(IN_LOCAL float* slice, u32 load, float4 four) {
  IN_LOCAL float* at = slice + thread_id() % 2 * 4 * PITCH + (thread_id() + load * THREADS) / 2;
  at[0] = four.x;
  at[PITCH] = four.y;
  at[2 * PITCH] = four.z;
  at[3 * PITCH] = four.w;
}

DEVICE void read_span(IN_LOCAL const float* from, float* span) {
  UNROLL for (u32 run = 0; run < 2; run++) {
    float4 four = *(IN_LOCAL const float4*)(from + run * (TILE / 2));
    span[4 * run] = four.x;
    span[4 * run + 1] = four.y;
    span[4 * run + 2] = four.z;
    span[4 * run + 3] = four.w;
  }
}

DEVICE void add_coordinate(IN_LOCAL const float* slices, u32 depth, float p, Score* scores) {
  float query[SPAN];
  float point[SPAN];
  read_span(slices + depth * PITCH + tile_row(0), query);
  read_span(slices + SLICE + depth * PITCH + tile_column(0), point);
  UNROLL for (u32 i = 0; i < SPAN; i++) {
    UNROLL for (u32 j = 0; j < SPAN; j++) {
      scores[i * SPAN + j] = score_add(scores[i * SPAN + j], query[i], point[j], p);
    }
  }
}

// All threads of the group take part, and it synchronises. scores[i * SPAN + j] ends as the running
// score of the query at tile_row(i) and the point at tile_column(j).
DEVICE void score_tile(GLOBAL const float* queries, Operand query_rows, GLOBAL const float* points,
                       Operand point_rows, u32 dim, float p, IN_LOCAL float* staging,
                       Score* scores) {
  UNROLL for (u32 i = 0; i < SPAN * SPAN; i++) { scores[i] = score_start(); }
  GLOBAL const float* query_row[LOADS];
  GLOBAL const float* point_row[LOADS];
  float4 next_query[LOADS];
  float4 next_point[LOADS];
  u32 part = thread_id() % 2 * 4;
  UNROLL for (u32 load = 0; load < LOADS; load++) {
    query_row[load] = queries + fetched_row(query_rows, load, dim);
    point_row[load] = points + fetched_row(point_rows, load, dim);
    next_query[load] = fetch_four(query_row[load], part, dim);
    next_point[load] = fetch_four(point_row[load], part, dim);
  }

  for (u32 done = 0; done < dim; done += DEPTH) {
    IN_LOCAL float* slices = staging + done / DEPTH % 2 * 2 * SLICE;
    UNROLL for (u32 load = 0; load < LOADS; load++) {
      store_transposed(slices, load, next_query[load]);
      store_transposed(slices + SLICE, load, next_point[load]);
    }
    group_barrier();

    // The next slices travel while these are used.
    UNROLL for (u32 load = 0; load < LOADS; load++) {
      next_query[load] = fetch_four(query_row[load], done + DEPTH + part, dim);
      next_point[load] = fetch_four(point_row[load], done + DEPTH + part, dim);
    }
    if (WHOLE_SLICES || dim - done >= DEPTH) {
      UNROLL_DEPTH for (u32 depth = 0; depth < DEPTH; depth++) {
        add_coordinate(slices, depth, p, scores);
      }
    } else {
      _Pragma("unroll 1") for (u32 depth = 0; depth < dim - done; depth++) {
        add_coordinate(slices, depth, p, scores);
      }
    }
  }
}
