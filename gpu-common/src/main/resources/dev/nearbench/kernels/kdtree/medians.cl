// The steps that only the published k-d tree has. Rows are `stride` floats apart.
#include "kdtree/median.h"

// Flags the rows, in lexicographic order, that differ from the one before, and their end.
KERNEL flag_distinct(GLOBAL const float* rows, u32 stride, u32 count, u32 dim, GLOBAL u32* flags) {
  u64 row = global_id();
  if (row <= count) {
    bool repeats = row > 0 && row < count;
    for (u32 axis = 0; repeats && axis < dim; axis++) {
      repeats = rows[row * stride + axis] == rows[(row - 1) * stride + axis];
    }
    flags[row] = !repeats;
  }
}

DEVICE u32 root_of(u32 first, u32 end) { return first < end ? halve(first, end).middle : NO_NODE; }

// `order` has the distinct point at each node, and `starts` where each one's run of rows starts.
KERNEL link_nodes(GLOBAL const u32* order, u32 count, GLOBAL const u32* starts,
                  GLOBAL const float* rows, u32 stride, u32 dim, GLOBAL Median* nodes) {
  if (global_id() < count) {
    u32 place = (u32)global_id();
    Median node;
    node.parent = NO_NODE;
    u32 depth = 0;
    Segment segment = halve(0, count);
    for (; segment.middle != place; depth++) {
      node.parent = segment.middle;
      segment = half_with(segment, place);
    }
    node.lower = root_of(segment.first, place);
    node.upper = root_of(place + 1, segment.end);
    node.first = starts[order[place]];
    node.count = starts[order[place] + 1] - node.first;
    node.plane = rows[(u64)node.first * stride + depth % dim];
    nodes[place] = node;
  }
}
