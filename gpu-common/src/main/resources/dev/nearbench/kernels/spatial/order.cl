// The keys that put points in an order, and the bounds that those are measured from. Rows are
// `pitch` floats apart.
#include "shifted/morton.h"

// Maps floats to unsigned numbers in the same order.
DEVICE u32 ordered_bits(float value) {
  u32 bits = float_bits(value);
  return bits ^ ((u32)((int)bits >> 31) | 0x80000000u);
}

DEVICE float from_ordered_bits(u32 bits) {
  return bits_float(bits ^ (bits >> 31 ? 0x80000000u : ~0u));
}

// Lowers `extremes`, which start as all ones: for each axis its least value, then the complement of
// its greatest. A thread's floats are a whole number of rows apart, so it sees one axis.
KERNEL find_extremes(GLOBAL const float* rows, u32 pitch, u32 dim, u64 first, u64 end,
                     GLOBAL u32* extremes) {
  LOCAL u32 partial[2][THREADS];
  u32 active = THREADS / pitch * pitch;
  float lowest = INFINITE;
  float highest = -INFINITE;
  for (u64 at = first + group_id() * active + thread_id(); thread_id() < active && at < end;
       at += group_count() * active) {
    lowest = fmin(lowest, rows[at]);
    highest = fmax(highest, rows[at]);
  }
  partial[0][thread_id()] = ordered_bits(lowest);
  partial[1][thread_id()] = ~ordered_bits(highest);
  group_barrier();
  if (thread_id() < 2 * dim) {
    u32 extreme = ~0u;
    for (u32 i = thread_id() % dim; i < active; i += pitch) {
      extreme = min(extreme, partial[thread_id() / dim][i]);
    }
    atomic_min_global(extremes + thread_id(), extreme);
  }
}

// Turns the extremes, in place, into the lowest corner and then the highest.
KERNEL decode_extremes(GLOBAL u32* extremes, u32 dim) {
  if (thread_id() < 2 * dim) {
    u32 extreme = extremes[thread_id()];
    extremes[thread_id()] = float_bits(from_ordered_bits(thread_id() < dim ? extreme : ~extreme));
  }
}

// Gives points their 64-bit codes in one round of shifted sorting, and numbers them.
KERNEL code_points(GLOBAL const float* rows, u32 count, GLOBAL const float* origin, u32 dim,
                   u32 bits, float scale, float top, u32 shift, GLOBAL u64* codes,
                   GLOBAL u32* order) {
  if (global_id() < count) {
    Grid grid = {dim, bits, scale, top};
    u64 code = 0;
    for (u32 axis = 0; axis < dim; axis++) {
      code |= morton_part(grid, axis, rows[global_id() * dim + axis] - origin[axis], shift);
    }
    codes[global_id()] = code ^ CODE_SIGN;
    order[global_id()] = (u32)global_id();
  }
}

// Notes each point's place in one of `rounds` orders.
KERNEL note_places(GLOBAL const u32* order, u32 count, u32 round, u32 rounds, GLOBAL u32* places) {
  if (global_id() < count) {
    places[order[global_id()] * rounds + round] = (u32)global_id();
  }
}

// A box's highest corner is `high` floats on; for a point that is 0. Both zeros give one key.
DEVICE float centre(GLOBAL const float* coordinate, u32 high) {
  return (high > 0 ? 0.5f * coordinate[0] + 0.5f * coordinate[high] : coordinate[0]) + 0.0f;
}

// Gives each place of an order its row's centre on an axis.
KERNEL axis_keys(GLOBAL const float* rows, u32 pitch, u32 high, u32 axis, GLOBAL const u32* order,
                 u32 count, GLOBAL float* keys) {
  if (global_id() < count) {
    keys[global_id()] = centre(rows + (u64)order[global_id()] * pitch + axis, high);
  }
}

// As axis_keys, with the number of the place's slab in the high 32 bits.
KERNEL slab_keys(GLOBAL const float* rows, u32 pitch, u32 high, u32 axis, GLOBAL const u32* order,
                 u32 count, u32 slab, GLOBAL u64* keys) {
  if (global_id() < count) {
    keys[global_id()] = (u64)((u32)global_id() / slab) << 32 |
                        ordered_bits(centre(rows + (u64)order[global_id()] * pitch + axis, high));
  }
}
