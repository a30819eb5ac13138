// Lays out rows, and bounds them.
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
