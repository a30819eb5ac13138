// What the threads of a group do together. A warp is 32 consecutive threads: the hardware's own on
// NVIDIA, and elsewhere only a way of dividing the group, which meets in local memory. Every thread
// of the group must reach each call.

#define WARPS (THREADS / 32)
#define lane_id() (thread_id() % 32)
#define warp_id() (thread_id() / 32)

#ifdef NVIDIA

#define warp_barrier() asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")

// The lanes whose `label`, of `bits` bits, is the caller's.
DEVICE u32 warp_match(u32 label, u32 bits) {
  u32 peers = ~0u;
  UNROLL for (u32 bit = 0; bit < bits; bit++) {
    u32 alike;
    asm volatile(
        "{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, 0xffffffff;"
        " @!set not.b32 %0, %0; }"
        : "=r"(alike)
        : "r"(label & (1u << bit)));
    peers &= alike;
  }
  return peers;
}

#define SCAN_WORDS WARPS

// Returns the sum over the warp's lower lanes, and leaves each warp's total in `scratch`.
DEVICE u32 warp_scan(u32 value, IN_LOCAL u32* scratch) {
  u32 sum = value;
  UNROLL for (u32 step = 1; step < 32; step *= 2) {
    u32 lower;
    asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, 0xffffffff;" : "=r"(lower) : "r"(sum), "r"(step));
    sum += lane_id() >= step ? lower : 0;
  }
  if (lane_id() == 31) {
    scratch[warp_id()] = sum;
  }
  group_barrier();
  return sum - value;
}

#else

#define warp_barrier() group_barrier()

#define SCAN_WORDS (WARPS + THREADS)

DEVICE u32 warp_scan(u32 value, IN_LOCAL u32* scratch) {
  IN_LOCAL u32* own = scratch + WARPS + thread_id();
  *own = value;
  group_barrier();
  if (lane_id() == 0) {
    u32 sum = 0;
    for (u32 lane = 0; lane < 32; lane++) {
      u32 next = own[lane];
      own[lane] = sum;
      sum += next;
    }
    scratch[warp_id()] = sum;
  }
  group_barrier();
  return *own;
}

#endif

// Returns the sum over the lower threads, and gives the group's in `total`. `scratch` has
// SCAN_WORDS, and is free again after the next barrier.
DEVICE u32 group_scan(u32 value, IN_LOCAL u32* scratch, u32* total) {
  u32 before = warp_scan(value, scratch);
  *total = 0;
  UNROLL for (u32 warp = 0; warp < WARPS; warp++) {
    before += warp < warp_id() ? scratch[warp] : 0;
    *total += scratch[warp];
  }
  return before;
}
