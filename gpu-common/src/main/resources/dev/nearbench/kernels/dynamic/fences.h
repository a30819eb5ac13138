// A static search tree over a sorted run: five-way nodes in heap order, so that node n has children
// 5n + 1 to 5n + 5, above leaves of LEAF keys. A node holds four fences, the last ordered key under
// each of its first four children:
//
//   node            |  f0  |  f1  |  f2  |  f3  |
//   child     0: <= f0   1: <= f1   2: <= f2   3: <= f3   4: the rest
//
// The leaves are the run itself. One thread searches for one key: the number of fences below the
// key picks the child, so a level takes one wide load, and all the nodes of a large run stay in the
// cache. In the leaf, one comparison picks a half, whose keys are then counted.

#include "sort/key.h"

#define LEAF 16

typedef struct __attribute__((aligned(16))) {
  Key keys[4];
} Node;

// Returns the first row whose ordered key is not below `key`, and says whether it is equal. The run
// is not empty, and its buffer has room for a whole last leaf.
DEVICE u32 lower_bound(Key key, GLOBAL const Key* keys, u32 count, GLOBAL const Node* nodes,
                       u32 depth, bool* equal) {
  u32 level_start = 0;
  u32 node = 0;
  for (u32 level = 0; level < depth; level++) {
    Node fences = nodes[node];
    node = 5 * node + 1;
    UNROLL for (u32 i = 0; i < 4; i++) { node += fences.keys[i] < key; }
    level_start = 5 * level_start + 1;
  }
  u32 first = (node - level_start) * LEAF;
  first += first + LEAF / 2 < count && ordered(keys[first + LEAF / 2 - 1]) < key ? LEAF / 2 : 0;
  u32 row = first;
  *equal = false;
  UNROLL for (u32 part = 0; part < LEAF / 2; part += 4) {
    Node stored = *(GLOBAL const Node*)(keys + first + part);
    UNROLL for (u32 i = 0; i < 4; i++) {
      bool present = first + part + i < count;
      row += present && ordered(stored.keys[i]) < key;
      *equal |= present && ordered(stored.keys[i]) == key;
    }
  }
  return row;
}
