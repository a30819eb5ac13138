// Finds the first coordinate whose magnitude is not within the limit. `first_bad` starts as all
// ones.
KERNEL find_invalid(GLOBAL const float* coordinates, u32 count, float limit,
                    GLOBAL u32* first_bad) {
  for (u64 first = 4 * global_id(); first < count; first += 4 * global_size()) {
    float4 four = first + 4 <= count ? *(GLOBAL const float4*)(coordinates + first)
                                     : load_four(coordinates, (u32)first, count);
    u32 bad = !(fabs(four.x) <= limit)   ? 0
              : !(fabs(four.y) <= limit) ? 1
              : !(fabs(four.z) <= limit) ? 2
              : !(fabs(four.w) <= limit) ? 3
                                         : 4;
    if (bad < 4) {
      atomic_min_global(first_bad, (u32)first + bad);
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
