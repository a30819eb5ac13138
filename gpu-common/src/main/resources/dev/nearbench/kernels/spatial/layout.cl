// Lays out rows and bounds them, and lays queries along a curve.
#include "spatial/rows.h"

// Copies points, or with `corners` 2 boxes, into rows from `first` on, in an order.
KERNEL pack_rows(GLOBAL const float* coordinates, u32 dim, u32 corners, GLOBAL const u32* order,
                 u32 count, GLOBAL float* rows, u32 first) {
  if (global_id() < count) {
    u32 id = order[global_id()];
    for (u32 corner = 0; corner < corners; corner++) {
      store_row(rows, (first + global_id()) * corners + corner,
                read_row(coordinates + ((u64)id * corners + corner) * dim, dim, id));
    }
  }
}

// Makes each of `slots` nodes from `first_node` on the box of `capacity` entries, which start at
// `first_entry` and have `corners` rows each. Nodes past the `count` entries are empty.
KERNEL enclose(GLOBAL const float* entries, u32 corners, u32 first_entry, u32 count, u32 capacity,
               GLOBAL float* nodes, u32 first_node, u32 slots) {
  if (global_id() < slots) {
    u32 first = (u32)min(global_id() * capacity, (u64)count);
    Row low;
    Row high;
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      low.at[axis] = INFINITE;
      high.at[axis] = -INFINITE;
    }
    low.word = NO_ID;
    high.word = first_entry + first;
    for (u32 i = 0; i < min(capacity, count - first); i++) {
      u64 row = (u64)(high.word + i) * corners;
      Row from = load_row(entries, row);
      Row to = load_row(entries, row + corners - 1);
      UNROLL for (u32 axis = 0; axis < DIM; axis++) {
        low.at[axis] = fmin(low.at[axis], from.at[axis]);
        high.at[axis] = fmax(high.at[axis], to.at[axis]);
      }
      low.word = min(low.word, from.word);
    }
    store_row(nodes, 2 * (first_node + global_id()), low);
    store_row(nodes, 2 * (first_node + global_id()) + 1, high);
  }
}

// Returns a point's place along a Hilbert curve through the cube around some `bounds`, in at most
// `code_bits`. Unlike a Morton curve it never jumps, so any 32 consecutive points are close. The
// transform is Skilling's.
DEVICE u64 hilbert_code(GLOBAL const float* coordinates, u32 dim, GLOBAL const float* bounds,
                        u32 code_bits) {
  Row point = read_row(coordinates, dim, 0);
  Row low = read_row(bounds, dim, 0);
  Row high = read_row(bounds + dim, dim, 0);
  float extent = 0.0f;
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    extent = fmax(extent, high.at[axis] - low.at[axis]);
  }
  u32 bits = min(24u, code_bits / dim);
  float top = (float)((1u << bits) - 1);
  u32 cells[DIM];
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    cells[axis] = (u32)fmin(fmax((point.at[axis] - low.at[axis]) * (top / extent), 0.0f), top);
  }
  u64 code = 0;
  for (u32 bit = 1u << (bits - 1); bit > 0; bit /= 2) {
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      if (axis < dim) {
        bool upper = (cells[axis] & bit) != 0;
        code = 2 * code + (upper ^ (code & 1));
        u32 exchanged = upper ? 0 : (cells[0] ^ cells[axis]) & (bit - 1);
        cells[axis] ^= exchanged;
        cells[0] ^= upper ? bit - 1 : exchanged;
      }
    }
  }
  return code;
}

// Gives the queries from `first` on, `pitch` floats apart, codes of one or two `words`, and numbers
// them.
KERNEL code_queries(GLOBAL const float* queries, u32 pitch, u32 dim, u32 first, u32 count,
                    GLOBAL const float* bounds, u32 words, GLOBAL u32* codes, GLOBAL u32* order) {
  if (global_id() < count) {
    u32 query = first + (u32)global_id();
    GLOBAL const float* coordinates = queries + (u64)query * pitch;
    if (words == 1) {
      codes[global_id()] = (u32)hilbert_code(coordinates, dim, bounds, 32);
    } else {
      ((GLOBAL u64*)codes)[global_id()] = hilbert_code(coordinates, dim, bounds, 64);
    }
    order[global_id()] = query;
  }
}

// Counts the runs of `length` sorted codes that are all one code, unless the queries at their ends
// are copies, which need no order.
KERNEL count_crowded(GLOBAL const u32* codes, u32 words, GLOBAL const u32* order,
                     GLOBAL const float* queries, u32 dim, u32 runs, u32 length,
                     GLOBAL u32* crowded) {
  if (global_id() < runs) {
    u64 first = global_id() * length;
    u64 last = first + length - 1;
    bool one_code = true;
    for (u32 word = 0; word < words; word++) {
      one_code &= codes[first * words + word] == codes[last * words + word];
    }
    bool copies = true;
    for (u32 axis = 0; one_code && axis < dim; axis++) {
      copies &= queries[(u64)order[first] * dim + axis] == queries[(u64)order[last] * dim + axis];
    }
    if (one_code && !copies) {
      atomic_add_global(crowded, 1);
    }
  }
}

// Counts the boxes whose longest side is over `max_ratio` times another that is not empty.
KERNEL count_slivers(GLOBAL const float* nodes, u32 count, float max_ratio, GLOBAL u32* slivers) {
  if (global_id() < count) {
    Row low = load_row(nodes, 2 * global_id());
    Row high = load_row(nodes, 2 * global_id() + 1);
    float longest = 0.0f;
    float shortest = INFINITE;
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      float side = high.at[axis] - low.at[axis];
      longest = fmax(longest, side);
      shortest = side > 0.0f ? fmin(shortest, side) : shortest;
    }
    if (longest > max_ratio * shortest) {
      atomic_add_global(slivers, 1);
    }
  }
}

KERNEL read_ids(GLOBAL const float* rows, u32 count, GLOBAL u32* ids) {
  if (global_id() < count) {
    ids[global_id()] = load_row(rows, global_id()).word;
  }
}
