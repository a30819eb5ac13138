// Writes rho to `out`. A point's own term, which is 1, is added with the rest and taken off at the
// end, so that equal points sum the same terms in the same order.

#ifdef STEP_COUNT

typedef u32 Tally;

DEVICE Tally tally_start(PairPass pass, u32 own) { return 0; }

DEVICE u32 tally_alike_below(PairPass pass) { return pass.limit + 1; }

DEVICE void tally_add_many(Tally* tally, PairPass pass, float score, u32 count) {
  *tally += float_bits(score) <= pass.limit ? count : 0;
}

#define tally_end_run(tally)

DEVICE u64 tally_end(Tally tally, PairPass pass) { return tally; }

DEVICE u64 tally_merge(u64 one, u64 other) { return one + other; }

DEVICE void tally_store(PairPass pass, u32 own, u64 result) {
  pass.out[own] = float_bits((float)((u32)result - 1));
}

#else

// Terms within a run are summed plainly, and the runs by compensated summation. A run of zeros
// changes nothing, so a point's sum does not depend on which runs beyond its reach were skipped.
typedef struct {
  float run, sum, error;
} Tally;

DEVICE Tally tally_start(PairPass pass, u32 own) {
  Tally tally = {0.0f, 0.0f, 0.0f};
  return tally;
}

DEVICE void tally_add_many(Tally* tally, PairPass pass, float score, u32 count) {
#ifdef STEP_ARC_GAUSSIAN
  float scaled = pass.diameter * pass.scale * asin(fmin(sqrt(score) / pass.diameter, 1.0f));
  float term = quick_exp2(-scaled * scaled);
#else
  float scaled = score * pass.scale;
  float term = quick_exp2(-scaled * (pass.unsquared ? scaled : pass.scale));
#endif
  if (float_bits(score) <= pass.limit) {
    tally->run += (float)count * term;
  }
}

// Knuth's two-sum.
DEVICE void tally_end_run(Tally* tally) {
  float sum = tally->sum + tally->run;
  float taken = sum - tally->sum;
  tally->error += (tally->sum - (sum - taken)) + (tally->run - taken);
  tally->sum = sum;
  tally->run = 0.0f;
}

DEVICE u64 pack_sum(Tally tally) { return make_key(tally.sum, float_bits(tally.error)); }

#define tally_end(tally, pass) pack_sum(tally)

DEVICE u64 tally_merge(u64 one, u64 other) {
  Tally both = {key_score(one), key_score(other), bits_float((u32)one) + bits_float((u32)other)};
  tally_end_run(&both);
  return pack_sum(both);
}

DEVICE void tally_store(PairPass pass, u32 own, u64 result) {
  pass.out[own] = float_bits(fmax(key_score(result) - 1.0f + bits_float((u32)result), 0.0f));
}

#endif

#define tally_add(tally, pass, score, other) tally_add_many(tally, pass, score, 1)
