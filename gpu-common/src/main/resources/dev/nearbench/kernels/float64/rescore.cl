// Scores the candidates of a float32 search again in float64, as Rescoring.java and
// RefinedRadius.java do on the host. A kernel has one thread for each candidate or query.
#include "range/list.h"

// Rows have `width` doubles, of which the engine searched the first `dim`, after subtracting
// `origin` and multiplying by `scale`. Query 0 is row `first_row` of `queries`.
#define ROWS_PARAMETERS                                                                       \
  GLOBAL const double *queries, u32 first_row, GLOBAL const double *data, u32 width, u32 dim, \
      GLOBAL const double *periods, GLOBAL const double *origin, double scale
#define QUERY_ROW(query) (queries + ((u64)first_row + (query)) * width)
#define SCORE_KEY(query, key) \
  score_rows(QUERY_ROW(query), data + (u64)(u32)(key)*width, width, dim, periods)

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

// Rounding.norm in Rounding.java.
DEVICE double scaled_norm(GLOBAL const double* row, u32 dim, GLOBAL const double* origin,
                          double scale) {
  double squared = 0;
  for (u32 j = 0; j < dim; j++) {
    double scaled = (row[j] - origin[j]) * scale;
    squared += scaled * scaled;
  }
  return sqrt(squared);
}

// Counts the candidates of a list that precede one of them, by score and then by id.
DEVICE u32 rank_in_list(GLOBAL const u64* keys, GLOBAL const double* scores, u32 length,
                        double score, u32 id) {
  u32 rank = 0;
  for (u32 i = 0; i < length; i++) {
    double other = scores[i];
    rank += other < score || (other == score && (u32)keys[i] < id);
  }
  return rank;
}

// kNN: each of the `count` queries from `first` on has the same number of candidates.

KERNEL score_candidates(ROWS_PARAMETERS, GLOBAL const u64* keys, u32 candidates, u32 first,
                        u32 count, GLOBAL double* scores) {
  if (global_id() < (u64)count * candidates) {
    u64 at = (u64)first * candidates + global_id();
    scores[at] = SCORE_KEY(first + global_id() / candidates, keys[at]);
  }
}

// The first k candidates write themselves into the query's record, which RescoredNeighbors.java
// lays out. The k-th also tests the bound of ErrorBound.java, and appends the query to `unsettled`
// if it fails.
KERNEL rank_candidates(ROWS_PARAMETERS, double gain, double margin, double slack_per_norm,
                       double slack_constant, double max_norm, GLOBAL const u64* keys,
                       GLOBAL const double* scores, u32 candidates, u32 k, u32 first, u32 count,
                       GLOBAL double* records, GLOBAL u32* unsettled, GLOBAL u32* unsettled_count) {
  if (global_id() >= (u64)count * candidates) {
    return;
  }
  u32 query = first + (u32)(global_id() / candidates);
  u64 list = (u64)query * candidates;
  u64 own = (u64)first * candidates + global_id();
  double score = scores[own];
  u32 id = (u32)keys[own];
  u32 rank = rank_in_list(keys + list, scores + list, candidates, score, id);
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
    double norm = scaled_norm(QUERY_ROW(query), dim, origin, scale);
    double outer = gain * (unsquared(score) + margin) + (slack_per_norm * norm + slack_constant);
    if (!(norm <= max_norm && outer < unsquared(engine_score(keys[list + candidates - 1])))) {
      unsettled[atomic_add_global(unsettled_count, 1)] = query;
    }
  }
}

// Radius search: `keys` and `scores` hold the lists of the `chunk_queries` queries from
// `chunk_first` on, and a launch takes `count` of those candidates from `first` on.

// `complement` starts as all ones, and is lowered to the complement of the greatest norm's bits.
KERNEL find_max_norm(ROWS_PARAMETERS, u32 count, GLOBAL u32* complement) {
  LOCAL u32 least[1];
  if (thread_id() == 0) {
    *least = ~0u;
  }
  group_barrier();
  if (global_id() < count) {
    atomic_min_local(least,
                     ~float_bits((float)scaled_norm(QUERY_ROW(global_id()), dim, origin, scale)));
  }
  group_barrier();
  if (thread_id() == 0) {
    atomic_min_global(complement, *least);
  }
}

KERNEL score_matches(ROWS_PARAMETERS, GLOBAL const u64* keys, GLOBAL const u32* offsets,
                     u32 chunk_first, u32 chunk_queries, u32 first, u32 count,
                     GLOBAL double* scores) {
  if (global_id() < count) {
    u32 place = first + (u32)global_id();
    List list = list_with(place, offsets + chunk_first, chunk_queries);
    scores[place] = SCORE_KEY(chunk_first + list.query, keys[place]);
  }
}

// The sorted lists are those of all chunks.
KERNEL rank_matches(ROWS_PARAMETERS, GLOBAL const u64* keys, GLOBAL const double* scores,
                    GLOBAL const u32* offsets, u32 chunk_first, u32 chunk_queries, u32 first,
                    u32 count, GLOBAL double* sorted_scores, GLOBAL u32* sorted_ids) {
  if (global_id() < count) {
    u32 place = first + (u32)global_id();
    List list = list_with(place, offsets + chunk_first, chunk_queries);
    u32 id = (u32)keys[place];
    u32 to = offsets[chunk_first + list.query] +
             rank_in_list(keys + list.start, scores + list.start, list.count, scores[place], id);
    sorted_scores[to] = scores[place];
    sorted_ids[to] = id;
  }
}

KERNEL list_unequal_counts(ROWS_PARAMETERS, GLOBAL const u32* at_least, GLOBAL const u32* at_most,
                           u32 count, GLOBAL u32* unsure, GLOBAL u32* unsure_count) {
  if (global_id() < count && at_least[global_id()] != at_most[global_id()]) {
    unsure[atomic_add_global(unsure_count, 1)] = (u32)global_id();
  }
}
