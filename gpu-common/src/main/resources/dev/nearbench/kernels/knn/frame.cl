// Chooses the origin and the scale that vectors are packed in, from THREADS evenly spread rows.
// Medians keep outliers from spoiling either. Any choice is exact; a good one filters more.
#include "knn/bound.h"
#include "primitives/quantile.h"

#define group_median(value, values) group_quantile(value, 4, values)

// One group an axis.
KERNEL find_centre(GLOBAL const float* points, u32 count, u32 stride, u32 dim,
                   GLOBAL float* frame) {
  LOCAL float values[THREADS + 1];
  u64 row = (u64)thread_id() * stride % count;
  float median = group_median(points[row * dim + group_id()], values);
  if (thread_id() == 0) {
    frame[group_id()] = median;
  }
}

// One group. Writes to frame[dim] the scale that suits a typical row's largest coordinate.
KERNEL find_scale(GLOBAL const float* points, u32 count, u32 stride, u32 dim, GLOBAL float* frame) {
  LOCAL float values[THREADS + 1];
  u64 row = (u64)thread_id() * stride % count;
  float largest = 0.0f;
  for (u32 j = 0; j < dim; j++) {
    largest = fmax(largest, fabs(points[row * dim + j] - frame[j]));
  }
  float typical = group_median(largest > 0.0f ? largest : bits_float(0x7fc00000u), values);
  if (thread_id() == 0) {
    frame[dim] = scale_for(typical);
  }
}
