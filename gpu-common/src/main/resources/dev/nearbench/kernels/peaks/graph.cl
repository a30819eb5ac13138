// The steps of density-peaks clustering that take a thread for each point. Arrays are indexed by
// id, except `order`, which has the id of each rank by density.
#include "primitives/keys.h"

#define NO_POINT (~0u)

KERNEL score_pairs(GLOBAL const float* points, u32 dim, GLOBAL const u32* pairs, u32 count,
                   GLOBAL float* scores) {
  if (global_id() < count) {
    GLOBAL const float* one = points + (u64)pairs[2 * global_id()] * dim;
    GLOBAL const float* other = points + (u64)pairs[2 * global_id() + 1] * dim;
    float score = 0.0f;
    for (u32 axis = 0; axis < dim; axis++) {
      score = fma(one[axis] - other[axis], one[axis] - other[axis], score);
    }
    scores[global_id()] = score;
  }
}

// Gives int keys that ascend as rho descends, and numbers them.
KERNEL key_by_density(GLOBAL const float* rho, u32 count, GLOBAL u32* keys, GLOBAL u32* order) {
  if (global_id() < count) {
    keys[global_id()] = ~float_bits(rho[global_id()]);
    order[global_id()] = (u32)global_id();
  }
}

// `longest`, which starts as all ones, is lowered to the complement of the largest delta.
KERNEL read_links(GLOBAL const u64* links, GLOBAL const u32* order, u32 count, GLOBAL float* delta,
                  GLOBAL u32* neighbours, GLOBAL u32* longest) {
  LOCAL u32 own_longest[1];
  if (thread_id() == 0) {
    *own_longest = ~0u;
  }
  group_barrier();
  if (global_id() < count) {
    u64 link = links[global_id()];
    float distance = link == NO_KEY ? 0.0f : key_score(link);
    delta[global_id()] = distance;
    neighbours[global_id()] = link == NO_KEY ? NO_POINT : order[(u32)link];
    atomic_min_local(own_longest, ~float_bits(distance));
  }
  group_barrier();
  if (thread_id() == 0) {
    atomic_min_global(longest, *own_longest);
  }
}

// The densest point has no denser neighbour, and gets the largest delta of the others.
KERNEL set_densest_delta(GLOBAL const u32* order, GLOBAL const u32* longest, GLOBAL float* delta) {
  if (global_id() == 0) {
    delta[order[0]] = bits_float(~*longest);
  }
}

// Gives each rank a long key that ascends as the exact rho * delta descends: the complements of the
// rounded product and of its error.
KERNEL key_by_product(GLOBAL const u32* order, GLOBAL const float* rho, GLOBAL const float* delta,
                      u32 count, GLOBAL u64* keys, GLOBAL u32* ids) {
  if (global_id() < count) {
    u32 id = order[global_id()];
    float product = rho[id] * delta[id];
    u32 error = float_bits(fma(rho[id], delta[id], -product) + 0.0f);
    keys[global_id()] = ~make_key(product, error ^ ((u32)((int)error >> 31) | 0x80000000u));
    ids[global_id()] = id;
  }
}

KERNEL flag_listed(GLOBAL const u32* ids, u32 count, GLOBAL u32* flags) {
  if (global_id() < count) {
    flags[ids[global_id()]] = 1;
  }
}

KERNEL flag_above(GLOBAL const float* rho, GLOBAL const float* delta, u32 count, float min_rho,
                  float min_delta, GLOBAL u32* flags) {
  if (global_id() < count) {
    flags[global_id()] = rho[global_id()] > min_rho && delta[global_id()] > min_delta;
  }
}

// Labels the centres, and makes each its own parent.
KERNEL root_centres(GLOBAL const u32* centres, u32 count, GLOBAL u32* parents, GLOBAL u32* labels) {
  if (global_id() < count) {
    parents[centres[global_id()]] = centres[global_id()];
    labels[centres[global_id()]] = (u32)global_id();
  }
}

// Pointer jumping: each point's ancestor `hops` steps up, or its centre if that comes first.
KERNEL jump(GLOBAL const u32* parents, u32 count, u32 hops, GLOBAL u32* ancestors) {
  if (global_id() < count) {
    u32 reached = parents[global_id()];
    for (u32 hop = 1; hop < hops && parents[reached] != reached; hop++) {
      reached = parents[reached];
    }
    ancestors[global_id()] = reached;
  }
}

KERNEL spread_labels(GLOBAL const u32* centres, u32 count, GLOBAL u32* labels) {
  if (global_id() < count && centres[global_id()] != global_id()) {
    labels[global_id()] = labels[centres[global_id()]];
  }
}

// Writes a bit for each point, from the lowest of the first word on.
KERNEL mark_halo(GLOBAL const float* rho, GLOBAL const u32* borders, u32 count,
                 GLOBAL const u32* labels, GLOBAL u32* halo) {
  LOCAL u32 words[THREADS / 32];
  u32 word = thread_id() / 32;
  u32 bit = thread_id() % 32;
  if (bit == 0) {
    words[word] = 0;
  }
  group_barrier();
  if (global_id() < count && rho[global_id()] < bits_float(~borders[labels[global_id()]])) {
    atomic_or_local(words + word, 1u << bit);
  }
  group_barrier();
  if (global_id() < count && bit == 0) {
    halo[global_id() / 32] = words[word];
  }
}
