// Divides each row by its length, in float64 as the cosine contract asks. One thread a row, since
// the order of the sum is fixed. `first_zero` starts as all ones.
KERNEL normalise(GLOBAL const float* rows, u32 count, u32 dim, GLOBAL float* unit,
                 GLOBAL u32* first_zero) {
  u64 row = global_id();
  if (row >= count) {
    return;
  }
  double squared = 0;
  for (u32 j = 0; j < dim; j++) {
    double coordinate = rows[row * dim + j];
    squared += coordinate * coordinate;
  }
  if (squared == 0) {
    atomic_min_global(first_zero, (u32)row);
  }
  double length = sqrt(squared);
  for (u32 j = 0; j < dim; j++) {
    unit[row * dim + j] = (float)(rows[row * dim + j] / length);
  }
}
