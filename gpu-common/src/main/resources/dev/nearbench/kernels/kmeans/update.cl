// The steps of Lloyd's iteration after the search for each point's nearest centre.
#include "primitives/keys.h"

// Replaces each point's label with the centre in its key, and sets `changed` if any differs.
KERNEL take_labels(GLOBAL const i64* keys, u32 count, GLOBAL u32* labels, GLOBAL u32* changed) {
  LOCAL u32 changed_here[1];
  if (thread_id() == 0) {
    *changed_here = 0;
  }
  group_barrier();
  if (global_id() < count && labels[global_id()] != (u32)keys[global_id()]) {
    labels[global_id()] = (u32)keys[global_id()];
    atomic_or_local(changed_here, 1);
  }
  group_barrier();
  if (thread_id() == 0 && *changed_here) {
    atomic_add_global(changed, 1);
  }
}

// One thread for each cluster and one more: finds where it starts among the sorted labels.
KERNEL find_starts(GLOBAL const u32* sorted, u32 count, u32 clusters, GLOBAL u32* starts) {
  if (global_id() <= clusters) {
    u32 low = 0;
    for (u32 high = count; low < high;) {
      u32 middle = (low + high) / 2;
      bool below = sorted[middle] < (u32)global_id();
      low = below ? middle + 1 : low;
      high = below ? high : middle;
    }
    starts[global_id()] = low;
  }
}

// The sums that Partitioner.java defines, with a thread for each. Piece i has the positions from
// bounds[i] to bounds[i + 1] in `order`.
KERNEL sum_pieces(GLOBAL const float* points, u32 dim, GLOBAL const i64* keys,
                  GLOBAL const u32* order, GLOBAL const u32* bounds, u32 pieces,
                  GLOBAL const float* centres, float score_scale, GLOBAL float* sums) {
  u64 piece = global_id() / (dim + 1);
  u32 axis = (u32)(global_id() % (dim + 1));
  if (piece >= pieces) {
    return;
  }
  u32 end = bounds[piece + 1];
  u32 cluster = (u32)keys[order[bounds[piece]]];
  float centre = axis < dim ? centres[(u64)cluster * dim + axis] : 0.0f;
  float sum = 0.0f;
  for (u32 first = bounds[piece]; first < end; first += 8) {
    // Loading eight at once overlaps their latencies.
    float terms[8];
    UNROLL for (u32 i = 0; i < 8; i++) {
      u32 id = order[min(first + i, end - 1)];
      terms[i] = axis < dim ? points[(u64)id * dim + axis] : signed_key_score(keys[id]);
    }
    UNROLL for (u32 i = 0; i < 8; i++) {
      if (first + i < end) {
        sum = axis < dim ? sum + (terms[i] - centre) : fma(terms[i], score_scale, sum);
      }
    }
  }
  sums[global_id()] = sum;
}
