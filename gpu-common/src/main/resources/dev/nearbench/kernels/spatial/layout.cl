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

// Gives the queries from `first` on, `pitch` floats apart, their places along a Hilbert curve
// through the cube around their `bounds`, and numbers them. Unlike a Morton curve it never jumps,
// so any 32 consecutive queries are close. The transform is Skilling's.
KERNEL code_queries(GLOBAL const float* queries, u32 pitch, u32 dim, u32 first, u32 count,
                    GLOBAL const float* bounds, GLOBAL u32* codes, GLOBAL u32* order) {
  if (global_id() < count) {
    u32 query = first + (u32)global_id();
    Row point = read_row(queries + (u64)query * pitch, dim, 0);
    Row low = read_row(bounds, dim, 0);
    Row high = read_row(bounds + dim, dim, 0);
    float extent = 0.0f;
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      extent = fmax(extent, high.at[axis] - low.at[axis]);
    }
    u32 bits = min(24u, 32 / dim);
    float top = (float)((1u << bits) - 1);
    u32 cells[DIM];
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      cells[axis] = (u32)fmin(fmax((point.at[axis] - low.at[axis]) * (top / extent), 0.0f), top);
    }
    u32 code = 0;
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
    codes[global_id()] = code;
    order[global_id()] = query;
  }
}

// Counts the runs of `length` sorted codes that are all one code.
KERNEL count_crowded(GLOBAL const u32* codes, u32 runs, u32 length, GLOBAL u32* crowded) {
  if (global_id() < runs && codes[global_id() * length] == codes[(global_id() + 1) * length - 1]) {
    atomic_add_global(crowded, 1);
  }
}

KERNEL read_ids(GLOBAL const float* rows, u32 count, GLOBAL u32* ids) {
  if (global_id() < count) {
    ids[global_id()] = load_row(rows, global_id()).word;
  }
}
