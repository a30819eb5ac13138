// The terms of the filter's bound, which docs/brute-force.md derives. For a packed query q and
// point x, the filter keeps x when  bias(x) - q.x < threshold(q).  `slack` is the relative error
// allowed to a sum over the coordinates.

// What packing did to a vector: the squared length of the result, and an upper bound on how far it
// moved.
DEVICE float packing_error(float squared_length, float squared_shift) {
  return 1.01f * (sqrt(squared_shift) + 0x1p-23f * sqrt(squared_length));
}

DEVICE float point_bias(float squared_length, float error, float slack) {
  return (0.5f - slack) * squared_length - 260.0f * error * error;
}

// Keeps every point whose score by the contract is at most `limit`.
DEVICE float query_threshold(float limit, float scale, float squared_length, float error,
                             float slack, u32 dim) {
  float reach = scale * sqrt(limit * (1.0f + slack) + (float)dim * 0x1p-126f) + error + 0x1p-40f;
  return 0.501f * reach * reach - (0.5f - slack) * squared_length;
}
