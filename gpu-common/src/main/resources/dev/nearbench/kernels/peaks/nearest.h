// Writes each point's link to `out`: the least key of a distance and a rank below its own, or
// NO_KEY.

typedef struct {
  u64 link;
  // No greater score has a root as small as the link's.
  float reach;
  u32 rank;
} Tally;

DEVICE Tally tally_start(PairPass pass, u32 own) {
  Tally tally = {NO_KEY, INFINITE, pass.own_tags[own]};
  return tally;
}

DEVICE void tally_add(Tally* tally, PairPass pass, float score, u32 other) {
  if (score <= tally->reach && pass.tags[other] < tally->rank) {
    tally->link =
        min(tally->link, make_key(pass.unsquared ? score : exact_root(score), pass.tags[other]));
    tally->reach = fmin(tally->reach, score * ROOT_TIES);
  }
}

#define tally_end_run(tally)

DEVICE u64 tally_end(Tally tally, PairPass pass) { return tally.link; }

DEVICE u64 tally_merge(u64 one, u64 other) { return min(one, other); }

DEVICE void tally_store(PairPass pass, u32 own, u64 result) {
  ((GLOBAL u64*)pass.out)[own] = result;
}
