// Lowers each cluster's word of `out` to the complement of its border's density.

typedef struct {
  u32 cluster;
  // One more than the bits of the greatest rho outside, or 0.
  u32 densest;
} Tally;

DEVICE Tally tally_start(Task task, u32 own) {
  Tally tally = {task.own_tags[own], 0};
  return tally;
}

DEVICE void tally_add(Tally* tally, Task task, float score, u32 other) {
  if (float_bits(score) <= task.limit && task.tags[other] != tally->cluster) {
    tally->densest = max(tally->densest, float_bits(task.rho[other]) + 1);
  }
}

#define tally_pause(tally)

DEVICE u64 tally_end(Tally tally, Task task) { return tally.densest; }

DEVICE u64 tally_merge(u64 one, u64 other) { return max(one, other); }

// The mean is rounded up, so a rho is below it just when it is below the exact one.
DEVICE void tally_store(Task task, u32 own, u64 result) {
  if (result > 0) {
    float larger = fmax(task.rho[own], bits_float((u32)result - 1));
    float smaller = fmin(task.rho[own], bits_float((u32)result - 1));
    float sum = larger + smaller;
    u32 mean = float_bits(0.5f * sum) + (sum - larger < smaller);
    atomic_min_global(task.out + task.tags[own], ~mean);
  }
}
