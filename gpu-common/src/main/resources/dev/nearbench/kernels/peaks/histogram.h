// Adds to 64-bit counts in `out`: that of the scores below `low`, and then the bins'.

typedef struct {
  u32 below;
  // Consecutive hits on one bin are added in one atomic, or tied scores would all contend for it.
  u32 bin, hits;
} Tally;

DEVICE void add_to_count(PairPass pass, u32 count, u32 amount) {
  if (amount > 0 && atomic_add_global(pass.out + 2 * count, amount) + amount < amount) {
    atomic_add_global(pass.out + 2 * count + 1, 1);
  }
}

DEVICE Tally tally_start(PairPass pass, u32 own) {
  Tally tally = {0, 0, 0};
  return tally;
}

DEVICE u32 tally_alike_below(PairPass pass) { return pass.low; }

DEVICE void tally_add_many(Tally* tally, PairPass pass, float score, u32 count) {
  tally->below += float_bits(score) < pass.low ? count : 0;
  u32 offset = float_bits(score) - pass.low;
  if (offset <= pass.limit - pass.low) {
    if (offset >> pass.shift != tally->bin) {
      add_to_count(pass, 1 + tally->bin, tally->hits);
      tally->bin = offset >> pass.shift;
      tally->hits = 0;
    }
    tally->hits += count;
  }
}

#define tally_add(tally, pass, score, other) tally_add_many(tally, pass, score, 1)
#define tally_end_run(tally)

DEVICE u64 tally_end(Tally tally, PairPass pass) {
  add_to_count(pass, 1 + tally.bin, tally.hits);
  return tally.below;
}

DEVICE u64 tally_merge(u64 one, u64 other) { return one + other; }

DEVICE void tally_store(PairPass pass, u32 own, u64 result) { add_to_count(pass, 0, (u32)result); }
