// As probe.cl's multiply, on tensor cores: eight independent products of 16 x 8 x 16 a warp and
// round.

KERNEL multiply(u32 rounds, float factor, float* out) {
  u32 pair = half_bits(factor * threadIdx.x) * 0x10001u;
  float sums[8][4] = {};
  _Pragma("unroll 4") for (u32 round = 0; round < rounds; round++) {
    UNROLL for (u32 i = 0; i < 8; i++) {
      asm volatile(
          "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %4, %4, %4}, "
          "{%5, %5}, {%0, %1, %2, %3};"
          : "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
          : "r"(pair), "r"(pair + i));
    }
  }
  float total = 0.0f;
  UNROLL for (u32 i = 0; i < 32; i++) { total += sums[i / 4][i % 4]; }
  out[global_id()] = total;
}
