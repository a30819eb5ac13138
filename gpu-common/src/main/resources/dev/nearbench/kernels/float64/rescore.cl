// Scores the candidates of a float32 search again in float64, as Rescoring.java does on the host.
// Both kernels have one thread for each candidate of the `count` queries from `first` on. Rows have
// `width` doubles, of which the engine searched the first `dim`; query 0 is row `first_row`.

// The formulas of Float64Scores.java. No multiplication is fused with an addition.
DEVICE double score_rows(GLOBAL const double* a, GLOBAL const double* b, u32 width, u32 dim,
                         GLOBAL const double* periods) {
  double score = 0;
#ifdef PERIODIC
  for (u32 j = dim; j < width; j++) {
    double direct = fabs(a[j] - b[j]);
    double gap = fmin(direct, periods[j - dim] - direct);
    score += gap * gap;
  }
#else
  for (u32 j = 0; j < dim; j++) {
#if defined(SCORE_L2)
    double gap = a[j] - b[j];
    score += gap * gap;
#elif defined(SCORE_L1)
    score += fabs(a[j] - b[j]);
#elif defined(SCORE_LINF)
    score = fmax(score, fabs(a[j] - b[j]));
#elif defined(SCORE_INNER_PRODUCT)
    score -= a[j] * b[j];
#else
#error no float64 formula for this score
#endif
  }
#endif
  return score;
}

// Returns the distance that the bound is stated in.
DEVICE double unsquared(double score) {
#ifdef SCORE_L2
  return sqrt(score);
#else
  return score;
#endif
}

// Returns the score in a key of ScoredId.java, which stores a negative one with its bits flipped.
DEVICE float engine_score(u64 key) {
  u32 bits = (u32)(key >> 32);
  return bits_float(bits >> 31 ? bits ^ 0x7fffffffu : bits);
}

KERNEL score_candidates(GLOBAL const double* queries, u32 first_row, GLOBAL const double* data,
                        u32 width, u32 dim, GLOBAL const double* periods, GLOBAL const u64* keys,
                        u32 candidates, u32 first, u32 count, GLOBAL double* scores) {
  if (global_id() < (u64)count * candidates) {
    u64 row = (u64)first_row + first + global_id() / candidates;
    u64 at = (u64)first * candidates + global_id();
    scores[at] =
        score_rows(queries + row * width, data + (u64)(u32)keys[at] * width, width, dim, periods);
  }
}

// Each candidate counts those that precede it, and the first k write themselves into the query's
// record, which RescoredNeighbors.java lays out. The k-th also tests the bound of ErrorBound.java,
// and appends the query to `unsettled` if it fails.
KERNEL rank_candidates(GLOBAL const double* queries, u32 first_row, u32 width, u32 dim,
                       GLOBAL const double* origin, double scale, double gain, double margin,
                       double slack_per_norm, double slack_constant, double max_norm,
                       GLOBAL const u64* keys, GLOBAL const double* scores, u32 candidates, u32 k,
                       u32 first, u32 count, GLOBAL double* records, GLOBAL u32* unsettled,
                       GLOBAL u32* unsettled_count) {
  if (global_id() >= (u64)count * candidates) {
    return;
  }
  u32 query = first + (u32)(global_id() / candidates);
  u64 list = (u64)query * candidates;
  u64 own = (u64)first * candidates + global_id();
  double score = scores[own];
  u32 id = (u32)keys[own];
  u32 rank = 0;
  for (u32 i = 0; i < candidates; i++) {
    double other = scores[list + i];
    rank += other < score || (other == score && (u32)keys[list + i] < id);
  }
  if (rank >= k) {
    return;
  }
  GLOBAL double* record = records + (u64)query * (k + (k + 1) / 2);
  record[rank] = score;
  ((GLOBAL u32*)(record + k))[rank] = id;
#ifndef SCORE_INNER_PRODUCT
  if (score == 0) {
    return;
  }
#endif
  if (rank == k - 1) {
    double squared = 0;
    for (u32 j = 0; j < dim; j++) {
      double scaled = (queries[((u64)first_row + query) * width + j] - origin[j]) * scale;
      squared += scaled * scaled;
    }
    double norm = sqrt(squared);
    double outer = gain * (unsquared(score) + margin) + (slack_per_norm * norm + slack_constant);
    if (!(norm <= max_norm && outer < unsquared(engine_score(keys[list + candidates - 1])))) {
      unsettled[atomic_add_global(unsettled_count, 1)] = query;
    }
  }
}
