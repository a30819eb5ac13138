// Centres, scales and rounds vectors into the operands of the product filter, `padded_dim` wide.
//
// Without HALF an operand is float32 rows. With HALF it is half precision in tiles of 128 rows, in
// the order that tensor cores read. Each cell here is 16 bytes, and addresses rise along the lines:
//
//   tile 0   coordinates  0-7    | row 0 | row 1 | ... | row 127 |  -+
//            coordinates  8-15   | row 0 | row 1 | ... | row 127 |   | one slice of
//            coordinates 16-23   | row 0 | row 1 | ... | row 127 |   | knn/slices.h
//            coordinates 24-31   | row 0 | row 1 | ... | row 127 |  -+
//            ... up to padded_dim
//   tile 1   coordinates  0-7    | row 128 | ...

#include "knn/bound.h"
#include "primitives/keys.h"

#define THREADS_PER_ROW 8
#define ROWS_PER_GROUP (THREADS / THREADS_PER_ROW)

#ifdef HALF
#include "knn/half.h"

#define MAX_COORDINATE 65504.0f

// Subnormals become zero, so that the bound need not model how tensor cores align them.
DEVICE float round_coordinate(float value) {
  return fabs(value) < 0x1p-14f ? 0.0f : half_float(half_bits(value));
}

DEVICE void store_eight(GLOBAL float4* packed, u32 row, u32 first, u32 padded_dim,
                        const float* eight) {
  float pairs[4];
  UNROLL for (u32 i = 0; i < 4; i++) {
    pairs[i] = bits_float(half_bits(eight[2 * i]) | half_bits(eight[2 * i + 1]) << 16);
  }
  packed[((u64)(row / 128) * padded_dim + first) / 8 * 128 + row % 128] =
      make_float4(pairs[0], pairs[1], pairs[2], pairs[3]);
}

#else

#define MAX_COORDINATE 0x1p40f

DEVICE float round_coordinate(float value) { return value; }

DEVICE void store_eight(GLOBAL float4* packed, u32 row, u32 first, u32 padded_dim,
                        const float* eight) {
  GLOBAL float4* at = packed + ((u64)row * padded_dim + first) / 4;
  at[0] = make_float4(eight[0], eight[1], eight[2], eight[3]);
  at[1] = make_float4(eight[4], eight[5], eight[6], eight[7]);
}

#endif

// Each THREADS_PER_ROW threads pack one row; an absent row becomes zeros. All threads take part and
// it synchronises. Each gets its row's squared length and error; the error is infinite if a
// coordinate was out of range, and that coordinate is stored as zero. With `clamps`, it is moved to
// the end of the range instead, which brings the row no farther from any that is in range.
DEVICE float2 pack_row(GLOBAL const float* source, bool present, u32 dim,
                       GLOBAL const float* centre, float scale, bool clamps, GLOBAL float4* packed,
                       u32 row, u32 padded_dim, IN_LOCAL float* sums) {
  float length = 0.0f;
  float shift = 0.0f;
  for (u32 first = thread_id() % THREADS_PER_ROW * 8; first < padded_dim;
       first += THREADS_PER_ROW * 8) {
    float4 low = load_four(source, first, dim);
    float4 high = load_four(source, first + 4, dim);
    float eight[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
    low = load_four(centre, first, dim);
    high = load_four(centre, first + 4, dim);
    float origin[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
    UNROLL for (u32 i = 0; i < 8; i++) {
      float exact = present ? (eight[i] - origin[i]) * scale : 0.0f;
      exact = clamps ? fmax(-MAX_COORDINATE, fmin(exact, MAX_COORDINATE)) : exact;
      bool in_range = fabs(exact) <= MAX_COORDINATE;
      eight[i] = in_range ? round_coordinate(exact) : 0.0f;
      length = fma(eight[i], eight[i], length);
      shift = in_range ? fma(exact - eight[i], exact - eight[i], shift) : INFINITE;
    }
    store_eight(packed, row, first, padded_dim, eight);
  }
  sums[thread_id()] = length;
  sums[THREADS + thread_id()] = shift;
  group_barrier();
  length = shift = 0.0f;
  for (u32 lane = 0; lane < THREADS_PER_ROW; lane++) {
    length += sums[thread_id() / THREADS_PER_ROW * THREADS_PER_ROW + lane];
    shift += sums[THREADS + thread_id() / THREADS_PER_ROW * THREADS_PER_ROW + lane];
  }
  return make_float2(length, packing_error(length, shift));
}
