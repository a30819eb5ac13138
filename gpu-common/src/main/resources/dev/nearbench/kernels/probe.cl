// Microbenchmarks of the device's memory bandwidth and float32 rate.

KERNEL copy(GLOBAL const uint4* from, GLOBAL uint4* to) { to[global_id()] = from[global_id()]; }

// CHAINS independent multiply-adds a round.
KERNEL multiply(u32 rounds, float factor, GLOBAL float* out) {
  float sums[CHAINS];
  _Pragma("unroll") for (u32 i = 0; i < CHAINS; i++) { sums[i] = (float)(thread_id() + i); }
  _Pragma("unroll 8") for (u32 round = 0; round < rounds; round++) {
    _Pragma("unroll") for (u32 i = 0; i < CHAINS; i++) { sums[i] = fma(sums[i], factor, factor); }
  }
  float total = 0.0f;
  _Pragma("unroll") for (u32 i = 0; i < CHAINS; i++) { total += sums[i]; }
  out[global_id()] = total;
}
