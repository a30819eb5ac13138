// Rounds the first `dim` columns of rows of `width` doubles, as Rounding.java defines. One thread a
// value. `first_bad` starts as all ones, and gets the place, counted from `first_row`, of the first
// value whose magnitude is not within `max_valid`.
KERNEL round_rows(GLOBAL const double* rows, u32 first_row, u32 width, u32 values, u32 dim,
                  GLOBAL const double* origin, double scale, double min_magnitude, double limit,
                  double max_valid, GLOBAL float* rounded, GLOBAL u32* first_bad) {
  if (global_id() >= values) {
    return;
  }
  u32 axis = (u32)global_id() % dim;
  u32 at = (u32)global_id() / dim * width + axis;
  double value = rows[(u64)first_row * width + at];
  if (!(fabs(value) <= max_valid)) {
    atomic_min_global(first_bad, at);
  }
  double scaled = (value - origin[axis]) * scale;
  rounded[global_id()] =
      fabs(scaled) < min_magnitude ? 0.0f : (float)fmax(-limit, fmin(scaled, limit));
}
