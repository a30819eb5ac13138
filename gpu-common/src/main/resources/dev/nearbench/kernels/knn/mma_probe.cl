// As probe.cl's multiply, on tensor cores: eight independent products of 16 x 8 x 16 a warp and
// round.

#include "knn/half.h"

KERNEL multiply(u32 rounds, float factor, GLOBAL float* out) {
  u32 pair = half_bits(factor * thread_id()) * 0x10001u;
  float sums[32];
  UNROLL for (u32 i = 0; i < 32; i++) { sums[i] = 0.0f; }
  _Pragma("unroll 4") for (u32 round = 0; round < rounds; round++) {
    UNROLL for (u32 i = 0; i < 8; i++) {
      u32 a[4] = {pair, pair, pair, pair};
      u32 b[2] = {pair + i, pair + i};
      mma_16x8x16(sums + 4 * i, a, b);
    }
  }
  float total = 0.0f;
  UNROLL for (u32 i = 0; i < 32; i++) { total += sums[i]; }
  out[global_id()] = total;
}
