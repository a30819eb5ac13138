// The running score of one pair of points, for whichever SCORE_ macro is defined: one for each
// value of Score.java, or SCORE_PACKED_PRODUCT for the product filter's plain sum of products.
// Coordinates must come in ascending order of axis. A pair of zeros changes nothing.

#ifdef SCORE_LP

// Powers are summed relative to the largest gap so far, so that no exponent leaves float32's range.
typedef struct {
  float largest;
  float sum;
} Score;

DEVICE Score score_start(void) {
  Score score = {0.0f, 0.0f};
  return score;
}

DEVICE Score score_add(Score score, float a, float b, float p) {
  float gap = fabs(a - b);
  float larger = fmax(gap, score.largest);
  float power = larger > 0.0f ? ratio_power(fmin(gap, score.largest), larger, p) : 0.0f;
  score.sum = gap > score.largest ? fma(score.sum, power, 1.0f) : score.sum + power;
  score.largest = larger;
  return score;
}

DEVICE float score_end(Score score, float p) { return score.largest * pow(score.sum, 1.0f / p); }

#else

typedef float Score;

DEVICE Score score_start(void) { return 0.0f; }

DEVICE Score score_add(Score score, float a, float b, float p) {
#if defined(SCORE_L2)
  return fma(a - b, a - b, score);
#elif defined(SCORE_L1)
  return score + fabs(a - b);
#elif defined(SCORE_LINF)
  return fmax(score, fabs(a - b));
#elif defined(SCORE_INNER_PRODUCT) || defined(SCORE_PACKED_PRODUCT)
  return fma(a, b, score);
#else
#error "this score has no formula"
#endif
}

DEVICE float score_end(Score score, float p) {
#ifdef SCORE_INNER_PRODUCT
  // The largest product must come first, and -0 would not tie with 0.
  return score == 0.0f ? 0.0f : -score;
#else
  return score;
#endif
}

#endif

DEVICE Score score_add_four(Score score, float4 a, float4 b, float p) {
  score = score_add(score, a.x, b.x, p);
  score = score_add(score, a.y, b.y, p);
  score = score_add(score, a.z, b.z, p);
  return score_add(score, a.w, b.w, p);
}
