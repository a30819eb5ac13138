// Finds each cluster's border density. `out` holds the complement of its bits, so that an atomic
// minimum keeps the greatest. STEP_SADDLE counts only borders with clusters of a lower number.

typedef struct {
  u32 cluster;
  // One more than the bits of the greatest rho outside, or 0.
  u32 densest;
} Tally;

DEVICE bool tally_crosses(Tally tally, u32 cluster) {
#ifdef STEP_SADDLE
  return cluster < tally.cluster;
#else
  return cluster != tally.cluster;
#endif
}

DEVICE Tally tally_start(PairPass pass, u32 own) {
  Tally tally = {pass.own_tags[own], 0};
  return tally;
}

DEVICE void tally_add(Tally* tally, PairPass pass, float score, u32 other) {
  if (float_bits(score) <= pass.limit && tally_crosses(*tally, pass.tags[other])) {
    tally->densest = max(tally->densest, float_bits(pass.rho[other]) + 1);
  }
}

#define tally_end_run(tally)

DEVICE u64 tally_end(Tally tally, PairPass pass) { return tally.densest; }

DEVICE u64 tally_merge(u64 one, u64 other) { return max(one, other); }

// The mean is rounded up, so a rho is below it just when it is below the exact one.
DEVICE void tally_store(PairPass pass, u32 own, u64 result) {
  if (result > 0) {
    float larger = fmax(pass.rho[own], bits_float((u32)result - 1));
    float smaller = fmin(pass.rho[own], bits_float((u32)result - 1));
    float sum = larger + smaller;
    u32 mean = float_bits(0.5f * sum) + (sum - larger < smaller);
    atomic_min_global(pass.out + pass.tags[own], ~mean);
  }
}
