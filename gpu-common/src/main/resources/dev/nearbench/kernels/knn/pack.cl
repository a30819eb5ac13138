// Packs the operands of brute force. `frame` holds the centre and then the scale, from
// knn/frame.cl.
#include "knn/pack.h"

// Packs the data in shuffled order. A point out of range gets a bias that always passes the filter,
// and a row of padding one that never does.
KERNEL pack_points(GLOBAL const float* points, u32 count, u32 stride, u32 dim,
                   GLOBAL const float* frame, float slack, GLOBAL float4* packed, u32 padded_dim,
                   GLOBAL float* biases) {
  LOCAL float sums[2 * THREADS];
  u32 row = group_id() * ROWS_PER_GROUP + thread_id() / THREADS_PER_ROW;
  float2 terms = pack_row(points + (u64)shuffled_id(row, stride, count) * dim, row < count, dim,
                          frame, frame[dim], false, packed, row, padded_dim, sums);
  if (thread_id() % THREADS_PER_ROW == 0) {
    biases[row] = row < count ? point_bias(terms.x, terms.y, slack) : INFINITE;
  }
}

// Packs queries negated, so that the filter's sum of products is -q.x.
KERNEL pack_queries(GLOBAL const float* queries, u32 first_query, u32 count, u32 dim,
                    GLOBAL const float* frame, float slack, GLOBAL float4* packed, u32 padded_dim,
                    GLOBAL float2* terms) {
  LOCAL float sums[2 * THREADS];
  u32 row = group_id() * ROWS_PER_GROUP + thread_id() / THREADS_PER_ROW;
  GLOBAL const float* query = queries + (u64)(first_query + min(row, count - 1)) * dim;
  float scale = query_scale(query, dim, frame[dim]);
  float2 own =
      pack_row(query, row < count, dim, frame, -scale, false, packed, row, padded_dim, sums);
  if (thread_id() % THREADS_PER_ROW == 0) {
    terms[row] = query_terms(own.x, own.y, scale, slack);
  }
}
