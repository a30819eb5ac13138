// Chooses the lists that may hold a query's k nearest points in L2, by the triangle inequality.
// With d the distance from the query to a list's centre and r the list's radius, its points lie
// between d - r and d + r away. docs/brute-force.md has the allowance for rounding.
#include "primitives/keys.h"

// One thread a point, whose key has the score to its nearest centre. `radii` start as all ones, and
// end as the complement of the bits of each list's greatest score.
KERNEL measure_lists(GLOBAL const u64* keys, u32 count, GLOBAL u32* radii) {
  if (global_id() < count) {
    u64 key = keys[global_id()];
    if (~(u32)(key >> 32) < radii[(u32)key]) {
      atomic_min_global(radii + (u32)key, ~(u32)(key >> 32));
    }
  }
}

// One group a row of `scores` against the centres, from `first_row` on. Writes its first `probes`
// choices to `probed`, and fills the rest of that row with the empty list, which is number `lists`.
// Lowers `most_complement` to the complement of the number of its choices.
KERNEL choose_lists(GLOBAL const float* scores, u32 pitch, u32 first_row, GLOBAL const u32* starts,
                    GLOBAL const u32* radii, u32 lists, u32 k, float slack, u32 probes,
                    GLOBAL u32* probed, GLOBAL u32* most_complement) {
  LOCAL u32 reach_bits[1];
  LOCAL u32 chosen[1];
  GLOBAL const float* row = scores + (u64)(first_row + group_id()) * pitch;
  GLOBAL u32* choices = probed + (u64)group_id() * probes;
  if (thread_id() == 0) {
    *reach_bits = float_bits(INFINITE);
    *chosen = 0;
  }
  group_barrier();
  // Any list of k points bounds the k-th distance.
  float reach = INFINITE;
  for (u32 list = thread_id(); list < lists; list += THREADS) {
    if (starts[list + 1] - starts[list] >= k) {
      reach = fmin(reach, sqrt(row[list]) + sqrt(bits_float(~radii[list])));
    }
  }
  atomic_min_local(reach_bits, float_bits(reach));
  group_barrier();
  reach = bits_float(*reach_bits);
  for (u32 list = thread_id(); list < lists; list += THREADS) {
    float farthest = (reach + sqrt(bits_float(~radii[list]))) * (1.0f + 4.0f * slack) + 0x1p-50f;
    if (starts[list + 1] > starts[list] && sqrt(row[list]) <= farthest) {
      u32 place = atomic_add_local(chosen, 1);
      if (place < probes) {
        choices[place] = list;
      }
    }
  }
  group_barrier();
  for (u32 place = *chosen + thread_id(); place < probes; place += THREADS) {
    choices[place] = lists;
  }
  if (thread_id() == 0 && ~*chosen < *most_complement) {
    atomic_min_global(most_complement, ~*chosen);
  }
}
