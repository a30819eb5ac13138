// Votes and exchanges in a warp of 32 threads. Every thread must reach each call, and all get its
// result. NVIDIA's own instructions need no `scratch`; elsewhere it has WARP_WORDS, and the warp
// must be the whole group.
#include "primitives/group.h"

#define WARP_WORDS 33

#ifdef NVIDIA
DEVICE u32 warp_ballot(bool vote, IN_LOCAL u32* scratch) {
  u32 lanes;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "=r"(lanes)
               : "r"((u32)vote));
  return lanes;
}

DEVICE float warp_max(float value, IN_LOCAL u32* scratch) {
  UNROLL for (u32 step = 1; step < 32; step *= 2) {
    float other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;"
                 : "=f"(other)
                 : "f"(value), "r"(step));
    value = fmax(value, other);
  }
  return value;
}
#else
DEVICE u32 warp_fold(u32 word, bool greatest, IN_LOCAL u32* scratch) {
  scratch[thread_id()] = word;
  group_barrier();
  if (thread_id() == 0) {
    for (u32 lane = 1; lane < 32; lane++) {
      word = greatest ? float_bits(fmax(bits_float(word), bits_float(scratch[lane])))
                      : word | scratch[lane];
    }
    scratch[32] = word;
  }
  group_barrier();
  return scratch[32];
}

DEVICE u32 warp_ballot(bool vote, IN_LOCAL u32* scratch) {
  return warp_fold((u32)vote << thread_id(), false, scratch);
}

DEVICE float warp_max(float value, IN_LOCAL u32* scratch) {
  return bits_float(warp_fold(float_bits(value), true, scratch));
}
#endif
