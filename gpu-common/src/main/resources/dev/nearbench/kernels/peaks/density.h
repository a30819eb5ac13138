// Writes rho to `out`. A point's own term, which is 1, is added with the rest and taken off at the
// end, so that equal points sum the same terms in the same order.

#ifdef STEP_COUNT

typedef u32 Tally;

DEVICE Tally tally_start(Task task, u32 own) { return 0; }

DEVICE u32 tally_alike(Task task) { return task.limit + 1; }

DEVICE void tally_add_many(Tally* tally, Task task, float score, u32 count) {
  *tally += float_bits(score) <= task.limit ? count : 0;
}

#define tally_pause(tally)

DEVICE u64 tally_end(Tally tally, Task task) { return tally; }

DEVICE u64 tally_merge(u64 one, u64 other) { return one + other; }

DEVICE void tally_store(Task task, u32 own, u64 result) {
  task.out[own] = float_bits((float)((u32)result - 1));
}

#else

// A run is summed plainly, and runs with their rounding errors kept apart. A run of zeros changes
// nothing, so a point's sum does not depend on which runs beyond its reach were skipped.
typedef struct {
  float run, sum, error;
} Tally;

DEVICE Tally tally_start(Task task, u32 own) {
  Tally tally = {0.0f, 0.0f, 0.0f};
  return tally;
}

DEVICE void tally_add_many(Tally* tally, Task task, float score, u32 count) {
  float scaled = score * task.scale;
  float term = quick_exp2(-scaled * (task.given ? scaled : task.scale));
  if (float_bits(score) <= task.limit) {
    tally->run += (float)count * term;
  }
}

// Knuth's two-sum.
DEVICE void tally_pause(Tally* tally) {
  float sum = tally->sum + tally->run;
  float taken = sum - tally->sum;
  tally->error += (tally->sum - (sum - taken)) + (tally->run - taken);
  tally->sum = sum;
  tally->run = 0.0f;
}

DEVICE u64 pack_sum(Tally tally) { return make_key(tally.sum, float_bits(tally.error)); }

#define tally_end(tally, task) pack_sum(tally)

DEVICE u64 tally_merge(u64 one, u64 other) {
  Tally both = {key_score(one), key_score(other), bits_float((u32)one) + bits_float((u32)other)};
  tally_pause(&both);
  return pack_sum(both);
}

DEVICE void tally_store(Task task, u32 own, u64 result) {
  task.out[own] = float_bits(fmax(key_score(result) - 1.0f + bits_float((u32)result), 0.0f));
}

#endif

#define tally_add(tally, task, score, other) tally_add_many(tally, task, score, 1)
