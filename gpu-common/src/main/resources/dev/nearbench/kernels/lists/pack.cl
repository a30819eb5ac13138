// Packs the points of lists, and the query of each pair, as residuals from the list's origin. That
// is row `list * origin_step` of `origins`, so a step of 0 gives all lists the same one.
#include "knn/pack.h"
#include "lists/probes.h"
#include "primitives/quantile.h"

#ifdef SCORE_L2
#define IS_DISTANCE true

DEVICE float vector_term(float2 packed, float slack) {
  return (0.5f - slack) * packed.x - 1040.0f * packed.y * packed.y - 0x1p-66f;
}
#else
#define IS_DISTANCE false

DEVICE float vector_term(float2 packed, float slack) {
  return -margin(packed.x, packed.y, slack) - 0x1p-40f;
}
#endif

// For a power of two.
DEVICE float exact_reciprocal(float value) { return bits_float(0x7f000000u - float_bits(value)); }

// One group. The scale suits the wider residuals, since one that is out of range is always a
// candidate, while a narrow one only loses a little precision.
KERNEL find_scale(GLOBAL const float* points, GLOBAL const u32* ids, GLOBAL const u32* lists,
                  u32 count, u32 dim, GLOBAL const float* origins, u32 origin_step,
                  GLOBAL float* scale) {
  LOCAL float values[THREADS + 1];
  u32 position = (u32)((u64)thread_id() * count / THREADS);
  GLOBAL const float* point = points + (u64)ids[position] * dim;
  GLOBAL const float* origin = origins + (u64)lists[position] * origin_step * dim;
  float largest = 0.0f;
  for (u32 axis = 0; axis < dim; axis++) {
    largest = fmax(largest, fabs(point[axis] - origin[axis]));
  }
  float wide = group_quantile(largest > 0.0f ? largest : bits_float(0x7fc00000u), 7, values);
  if (thread_id() == 0) {
    *scale = scale_for(wide);
  }
}

// `ids` and `lists` give each position's point and list. Rows from `count` on are padding.
KERNEL pack_points(GLOBAL const float* points, GLOBAL const u32* ids, GLOBAL const u32* lists,
                   u32 count, u32 dim, GLOBAL const float* origins, u32 origin_step,
                   GLOBAL const float* scale, float slack, GLOBAL float4* packed, u32 padded_dim,
                   GLOBAL float* biases) {
  LOCAL float sums[2 * THREADS];
  u32 row = group_id() * ROWS_PER_GROUP + thread_id() / THREADS_PER_ROW;
  u32 position = min(row, count - 1);
  float2 own = pack_row(points + (u64)ids[position] * dim, row < count, dim,
                        origins + (u64)lists[position] * origin_step * dim, *scale, false, packed,
                        row, padded_dim, sums);
  if (thread_id() % THREADS_PER_ROW == 0) {
    biases[row] = row < count ? fmax(vector_term(own, slack), -HUGE_BIAS) : HUGE_BIAS;
  }
}

// Packs queries negated, so that a scan's sum of products is -q.x. `pairs` holds the number of each
// pair, which is its query's times `probes` plus its probe's.
KERNEL pack_pairs(PROBE_PARAMETERS, GLOBAL const float* queries, u32 first_query, u32 dim,
                  GLOBAL const u32* pairs, GLOBAL const u32* totals, GLOBAL const float* origins,
                  u32 origin_step, GLOBAL const float* data_scale, float slack,
                  GLOBAL float4* packed, u32 padded_dim, GLOBAL PairTerms* terms) {
  LOCAL float sums[2 * THREADS];
  u32 count = totals[TOTAL_PAIRS];
  if (group_id() * ROWS_PER_GROUP >= count) {
    return;
  }
  u32 row = group_id() * ROWS_PER_GROUP + thread_id() / THREADS_PER_ROW;
  u32 pair = pairs[min(row, count - 1)];
  u32 query = pair / probes;
  u32 probe = pair % probes;
  GLOBAL const float* source = queries + (u64)(first_query + query) * dim;
  float scale = query_scale(source, dim, *data_scale);
  float2 own =
      pack_row(source, row < count, dim, origins + (u64)PROBED_BY(query)[probe] * origin_step * dim,
               -scale, IS_DISTANCE, packed, row, padded_dim, sums);
  if (thread_id() % THREADS_PER_ROW == 0 && row < count) {
    float gain = exact_reciprocal(scale) * exact_reciprocal(*data_scale);
    PairTerms found = {
        vector_term(own, slack), IS_DISTANCE ? gain / (0.5006f * (1.0f + slack)) : gain,
        (float)(2 * dim + 4) * 0x1p-126f, query * block_pitch + FIRST_BLOCKS_OF(query)[probe]};
    terms[row] = found;
  }
}
