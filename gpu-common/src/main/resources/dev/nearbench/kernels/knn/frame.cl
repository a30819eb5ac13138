// Chooses the origin and the scale that vectors are packed in, from THREADS evenly spread rows.
// Medians keep outliers from spoiling either. Any choice is exact; a good one filters more.
#include "knn/bound.h"

// The median over the threads whose value is not NaN, or 0. All threads take part and get the
// result; it synchronises.
DEVICE float group_median(float value, IN_LOCAL float* values) {
  values[thread_id()] = value;
  if (thread_id() == 0) {
    values[THREADS] = 0.0f;
  }
  group_barrier();
  u32 present = 0;
  u32 before = 0;
  for (u32 other = 0; other < THREADS; other++) {
    present += isnan(values[other]) ? 0 : 1;
    before += values[other] < value || (values[other] == value && other < thread_id()) ? 1 : 0;
  }
  if (!isnan(value) && before == present / 2) {
    values[THREADS] = value;
  }
  group_barrier();
  return values[THREADS];
}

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
