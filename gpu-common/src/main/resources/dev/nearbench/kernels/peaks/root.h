// The correctly rounded root, which OpenCL's own need not be. Delta's ties depend on it.

// No two scores with one root differ by this factor.
#define ROOT_TIES (1.0f + 0x1p-21f)

DEVICE float exact_root(float score) {
  // Small scores are lifted, so that no residual underflows.
  bool small = score < 0x1p-40f;
  float square = small ? score * 0x1p120f : score;
  float root = sqrt(square);
  root += fma(-root, root, square) / (2.0f * root);
  // Tuckerman's test: the square lies between the root's products with its two neighbours.
  float above = bits_float(float_bits(root) + 1);
  float below = bits_float(float_bits(root) - 1);
  root = fma(root, above, -square) < 0.0f    ? above
         : fma(root, below, -square) >= 0.0f ? below
                                             : root;
  return score == 0.0f ? 0.0f : small ? root * 0x1p-60f : root;
}
