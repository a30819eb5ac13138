// An R-tree whose levels lie in one array, leaves first, in families: groups of exactly `capacity`
// siblings. The walk visits each family in the order of its keys, which are distinct. It keeps only
// the next key of each open family, and scans the family again if that key still matters.

// Enough for 2^31 rows at a capacity of 2.
#define MAX_LEVELS 32
#define SCATTERED_RUNS

typedef struct {
  GLOBAL const float* rows;
  GLOBAL const float* nodes;
  u32 count, capacity, leaves, root;
} Index;

#define INDEX_PARAMETERS                                                                        \
  GLOBAL const float *rows, GLOBAL const float *nodes, u32 row_count, u32 capacity, u32 leaves, \
      u32 root
#define INDEX \
  { rows, nodes, row_count, capacity, leaves, root }

#define UNSTARTED (~0u)

typedef struct {
  u64 keys[MAX_LEVELS];
  u32 families[MAX_LEVELS];
  u32 open;
} Walk;

DEVICE void walk_start(Walk* walk) { walk->open = UNSTARTED; }

DEVICE bool walk_next(Walk* walk, Index index, const QueryBox* query_box, WalkRequest request,
                      Run* run) {
  bool descending = walk->open == UNSTARTED;
  u32 open = descending ? 0 : walk->open;
  u32 family = index.root;
  for (;;) {
    u64 from = 0;
    if (!descending) {
      while (open > 0 && walk->keys[open - 1] >= request.limit) {
        open--;
      }
      if (open == 0) {
        return false;
      }
      from = walk->keys[--open];
      family = walk->families[open];
    }
    u64 nearest = FAR_KEY;
    u64 second = FAR_KEY;
    u32 child = 0;
    _Pragma("unroll 4") for (u32 node = family; node < family + index.capacity; node++) {
      Row high = load_row(index.nodes, 2 * (u64)node + 1);
      u64 key = box_key(query_box, load_row(index.nodes, 2 * (u64)node), high);
      if (key >= from) {
        second = min(second, max(nearest, key));
        child = key < nearest ? high.word : child;
        nearest = min(nearest, key);
      }
    }
    if (second < request.limit) {
      walk->keys[open] = second;
      walk->families[open++] = family;
    }
    descending = nearest < request.limit;
    // Threads that share a query take a family of small leaves at once, to have a row each.
    run->scattered =
        WALK_THREADS > 2 * index.capacity && family >= index.leaves && child < index.leaves;
    if (descending && (family < index.leaves || run->scattered)) {
      walk->open = open;
      run->first = child;
      run->count = run->scattered ? index.capacity * index.capacity
                                  : min(index.capacity, index.count - child);
      run->whole = false;
      return true;
    }
    family = child;
  }
}

DEVICE u32 run_row(Index index, Run run, u32 i) {
  if (!run.scattered) {
    return run.first + i;
  }
  u64 leaf = run.first + i / index.capacity;
  u32 row = load_row(index.nodes, 2 * leaf + 1).word + i % index.capacity;
  return load_row(index.nodes, 2 * leaf).word != NO_ID && row < index.count ? row : NO_ROW;
}

DEVICE Run root_family(Index index) {
  Run family = {index.root, index.capacity, false};
  return family;
}

DEVICE bool is_leaf(Index index, u32 node) { return node < index.leaves; }

DEVICE Run children(Index index, u32 node, u32 link) {
  Run family = {link, index.capacity, false};
  family.count = is_leaf(index, node) ? min(index.capacity, index.count - link) : family.count;
  return family;
}
