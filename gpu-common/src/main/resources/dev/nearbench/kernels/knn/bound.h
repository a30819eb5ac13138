// The terms of the product filter's bound, which docs/brute-force.md derives. For a packed query q
// and point x, the filter keeps x when  bias(x) - q.x < threshold(q).
//   squared_length  that of a packed vector
//   error           an upper bound on how far packing moved it; infinite if it was out of range
//   slack           the relative error allowed to a sum over the coordinates
// Each score defines the scale of a query, the two terms that packing keeps of it, a point's bias,
// and the threshold that keeps every point whose exact score is at most `limit`.

DEVICE float packing_error(float squared_length, float squared_shift) {
  return 1.01f * (sqrt(squared_shift) + 0x1p-23f * sqrt(squared_length));
}

// The power of two that takes a magnitude to between 16 and 32. That leaves half precision eleven
// doublings above and eighteen halvings below.
DEVICE float scale_for(float magnitude) {
  int exponent = magnitude > 0.0f ? (int)(float_bits(magnitude) >> 23) - 127 : 4;
  return bits_float((u32)(127 + min(4 - exponent, 60)) << 23);
}

#if defined(SCORE_L2)

DEVICE float query_scale(GLOBAL const float* query, u32 dim, float data_scale) {
  return data_scale;
}

DEVICE float2 query_terms(float squared_length, float error, float scale, float slack) {
  return make_float2(squared_length, error);
}

DEVICE float point_bias(float squared_length, float error, float slack) {
  return (0.5f - slack) * squared_length - 260.0f * error * error;
}

DEVICE float query_threshold(float limit, float data_scale, float2 terms, float slack, u32 dim) {
  float reach =
      data_scale * sqrt(limit * (1.0f + slack) + (float)dim * 0x1p-126f) + terms.y + 0x1p-40f;
  return 0.501f * reach * reach - (0.5f - slack) * terms.x;
}

#elif defined(SCORE_INNER_PRODUCT)

// Scaling a query does not change the order of its products, so each gets the scale that suits it.
DEVICE float query_scale(GLOBAL const float* query, u32 dim, float data_scale) {
  float largest = 0.0f;
  for (u32 axis = 0; axis < dim; axis++) {
    largest = fmax(largest, fabs(query[axis]));
  }
  return scale_for(largest);
}

// One vector's share of the difference between a packed product and the exact one.
DEVICE float margin(float squared_length, float error, float slack) {
  return (0x1p-13f + 2.0f * slack) * squared_length + 2050.0f * error * error;
}

DEVICE float2 query_terms(float squared_length, float error, float scale, float slack) {
  return make_float2(scale, margin(squared_length, error, slack));
}

DEVICE float point_bias(float squared_length, float error, float slack) {
  return -margin(squared_length, error, slack);
}

// It stays finite below, so that a point which was out of range still passes.
DEVICE float query_threshold(float limit, float data_scale, float2 terms, float slack, u32 dim) {
  float scaled = (limit + (float)dim * 0x1p-126f) * (data_scale * terms.x);
  float widened = scaled * (scaled < 0.0f ? 1.0f - 0x1p-20f : 1.0f + 0x1p-20f);
  return fmax(widened, -0x1p127f) + terms.y + 0x1p-40f;
}

#endif
