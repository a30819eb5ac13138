// The tuned k-d tree. Node 1 is the root, and node i has children 2i and 2i + 1. Leaves are full
// buckets of LEAF rows from the left, so a node's rows follow from its number. The walk goes to the
// nearer child first, and needs no stack: a bit for each level says whether the farther child is
// still to be visited.

// When counting, a node of at least this many rows is tested for lying wholly within the limit.
#define MIN_WHOLE_ROWS 64

typedef struct {
  GLOBAL const float* rows;
  GLOBAL const float* nodes;
  u32 count, first_leaf;
} Index;

#define INDEX_PARAMETERS \
  GLOBAL const float *rows, GLOBAL const float *nodes, u32 row_count, u32 first_leaf
#define INDEX \
  { rows, nodes, row_count, first_leaf }

typedef struct {
  u32 node;
  // Bit i says that the sibling of the ancestor i levels up is still to be tried.
  u32 trail;
} Walk;

DEVICE void walk_start(Walk* walk) {
  walk->node = 0;
  walk->trail = 1;
}

DEVICE bool walk_next(Walk* walk, Index index, const QueryBox* query_box, WalkRequest request,
                      Run* run) {
  // Threads that share a query stop at nodes with a row for each of them.
  u32 first_run = max(1u, index.first_leaf / max(1u, (u32)(WALK_THREADS / LEAF)));
  u32 node = walk->node;
  u32 trail = walk->trail;
  bool found = false;
  run->whole = false;
  while (!found && trail != 0) {
    u32 up = lowest_bit(trail);
    node = (node >> up) ^ 1;
    trail = (trail >> up) ^ 1;
    found = node_key(query_box, index.nodes, node) < request.limit;
    while (found && node < first_run) {
      if (request.counting && node < 2 * index.first_leaf / (MIN_WHOLE_ROWS / LEAF) &&
          covers(query_box, index.nodes, node, request.limit)) {
        run->whole = true;
        break;
      }
      u64 left = node_key(query_box, index.nodes, 2 * node);
      u64 right = node_key(query_box, index.nodes, 2 * node + 1);
      found = min(left, right) < request.limit;
      node = 2 * node + (right < left);
      trail = 2 * trail + (max(left, right) < request.limit);
    }
  }
  walk->node = node;
  walk->trail = trail;
  u32 height = clz(node) - clz(index.first_leaf);
  run->first = ((node << height) - index.first_leaf) * LEAF;
  run->count = min((u32)LEAF << height, index.count - run->first);
  return found;
}

// For spatial/packet.h. A family is a node's descendants up to five levels down, 32 at most. The
// levels are counted from the leaves, so only the root's family can be smaller.
DEVICE Run root_family(Index index) {
  Run root = {1, 1, false};
  return root;
}

DEVICE bool is_leaf(Index index, u32 node) { return node >= index.first_leaf; }

DEVICE Run children(Index index, u32 node, u32 link) {
  u32 levels = (clz(node) - clz(index.first_leaf) + 4) % 5 + 1;
  Run family = {node << levels, 1u << levels, false};
  Run leaf = {link, min((u32)LEAF, index.count - link), false};
  return is_leaf(index, node) ? leaf : family;
}
