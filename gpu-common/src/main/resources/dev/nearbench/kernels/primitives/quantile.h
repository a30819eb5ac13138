// The value that is above `eighths` eighths of the threads' values that are not NaN, or 0. All
// threads take part and get the result; it synchronises. `values` has THREADS + 1 floats.
DEVICE float group_quantile(float value, u32 eighths, IN_LOCAL float* values) {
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
  if (!isnan(value) && before == present * eighths / 8) {
    values[THREADS] = value;
  }
  group_barrier();
  return values[THREADS];
}
