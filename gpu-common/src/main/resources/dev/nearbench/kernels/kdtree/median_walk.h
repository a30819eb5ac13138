// Wald's stack-free traversal of the published k-d tree: the previous node decides the next.
#include "kdtree/median.h"

#define EQUAL_RUNS

typedef struct {
  GLOBAL const float* rows;
  GLOBAL const Median* nodes;
  u32 count, dim;
} Index;

#define INDEX_PARAMETERS GLOBAL const float *rows, GLOBAL const Median *nodes, u32 node_count
#define INDEX \
  { rows, nodes, node_count, dim }

typedef struct {
  // The node last visited, which is NO_NODE at the start.
  u32 node, axis;
} Walk;

DEVICE void walk_start(Walk* walk) {
  walk->node = NO_NODE;
  walk->axis = 0;
}

// Returns the node to go to, from one that was entered from `previous`.
DEVICE u32 next_node(Median at, u32 previous, u32 axis, const QueryBox* query_box, u64 limit) {
  float low = 0.0f;
  float high = 0.0f;
  UNROLL for (u32 each = 0; each < DIM; each++) {
    low = each == axis ? query_box->low.at[each] : low;
    high = each == axis ? query_box->high.at[each] : high;
  }
  bool upper = low > at.plane;
  u32 near = upper ? at.upper : at.lower;
  u32 far = upper ? at.lower : at.upper;
  if (previous == at.parent && near != NO_NODE) {
    return near;
  }
  float gap = fmax(upper ? low - at.plane : at.plane - high, 0.0f);
  u64 key = make_key(score_end(score_add(score_start(), gap, 0.0f, query_box->p), query_box->p), 0);
  return far != NO_NODE && previous != far && key < limit ? far : at.parent;
}

DEVICE bool walk_next(Walk* walk, Index index, const QueryBox* query_box, WalkRequest request,
                      Run* run) {
  u32 node = index.count / 2;
  if (walk->node != NO_NODE) {
    node = walk->node;
    u32 previous = index.nodes[node].parent;
    for (bool rising = true; rising && node != NO_NODE;) {
      Median at = index.nodes[node];
      u32 next = next_node(at, previous, walk->axis, query_box, request.limit);
      rising = next == at.parent;
      walk->axis = (walk->axis + (rising ? index.dim - 1 : 1)) % index.dim;
      previous = node;
      node = next;
    }
  }
  if (node == NO_NODE) {
    return false;
  }
  walk->node = node;
  run->first = index.nodes[node].first;
  run->count = index.nodes[node].count;
  run->whole = request.counting && row_key(query_box, index.rows, run->first) < request.limit;
  return true;
}
