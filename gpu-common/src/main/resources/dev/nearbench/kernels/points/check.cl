// Sets report[0], which starts as all ones, to the first coordinate whose magnitude is not within
// the limit. Sets report[1] to the bits of half of `min_normal`, which are 0 if subnormals are
// flushed; it is an argument so that the compiler cannot work that out in the device's place.
KERNEL find_invalid(GLOBAL const float* coordinates, u32 count, float limit, float min_normal,
                    GLOBAL u32* report) {
  if (global_id() == 0) {
    report[1] = float_bits(0.5f * min_normal);
  }
  for (u64 first = 4 * global_id(); first < count; first += 4 * global_size()) {
    float4 four = first + 4 <= count ? *(GLOBAL const float4*)(coordinates + first)
                                     : load_four(coordinates, (u32)first, count);
    u32 bad = !(fabs(four.x) <= limit)   ? 0
              : !(fabs(four.y) <= limit) ? 1
              : !(fabs(four.z) <= limit) ? 2
              : !(fabs(four.w) <= limit) ? 3
                                         : 4;
    if (bad < 4) {
      atomic_min_global(report, (u32)first + bad);
      return;
    }
  }
}

// Finds the first side, counted over the boxes' lowest corners, that is not within the limit or
// lies above its opposite.
KERNEL find_invalid_side(GLOBAL const float* corners, u32 sides, u32 dim, float limit,
                         GLOBAL u32* first_bad) {
  if (global_id() < sides) {
    u32 at = (u32)global_id() + (u32)global_id() / dim * dim;
    if (!(-limit <= corners[at] && corners[at] <= corners[at + dim] &&
          corners[at + dim] <= limit)) {
      atomic_min_global(first_bad, at);
    }
  }
}

// Counts the rows that are not the origin, yet have no coordinate as large as `min_magnitude`. It
// compares bits, which a device that flushes subnormals leaves alone.
KERNEL count_tiny_rows(GLOBAL const u32* rows, u32 count, u32 dim, float min_magnitude,
                       GLOBAL u32* tiny) {
  if (global_id() < count) {
    u32 largest = 0;
    for (u32 j = 0; j < dim && largest < float_bits(min_magnitude); j++) {
      largest = max(largest, rows[global_id() * dim + j] & 0x7fffffffu);
    }
    if (largest > 0 && largest < float_bits(min_magnitude)) {
      atomic_add_global(tiny, 1);
    }
  }
}
