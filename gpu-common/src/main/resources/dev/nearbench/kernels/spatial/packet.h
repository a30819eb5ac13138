// One depth-first descent of a tree by a packet: a warp's 32 neighbouring queries, which share
// every load and branch. A family is up to 32 nodes that are tested together. The lanes change
// roles:
//
//   step            lane i takes    and
//   push_family     node i          pushes it if it is within reach of the box around all queries
//   pop a node      query i         votes to open it if it could hold a better key
//   scan a leaf     query i         tests STEP rows at a time, and queues those that pass
//   drain_queue     query i         adds its queued rows to its own `Best`
//
// The stack is the warp's. Each lane has its own queue, a column of `firsts` and `masks`:
//
//              lane 0        lane 1        ...
//   entry 0    first, mask   first, mask          bit j of a mask: row first + j passed
//   entry 1    first, mask
//
// The tree's header defines root_family(index), is_leaf(index, node) and children(index, node,
// link).
#include "primitives/warp.h"
#include "spatial/best.h"
#include "spatial/walk.h"

// Enough for the families on a way down to any of 2^31 rows.
#define STACK_SIZE 224
// The queues are drained once any of them has more rows than this.
#define MAX_QUEUED_ROWS (2 * STEP)

typedef struct {
  u64 best[BEST_WORDS];
  u64 keys[32];
  // Nodes still to be visited. Of each family, the nearest to the leader is on top.
  u32 stack[STACK_SIZE];
  // Each leaf interests only a few of the queries. So rows that pass are queued, and all threads
  // add theirs together once a queue is nearly full. An entry has a bit for each of STEP rows from
  // its first.
  u32 firsts[MAX_QUEUED_ROWS + 1][32];
  u8 masks[MAX_QUEUED_ROWS + 1][32];
  u32 scratch[WARP_WORDS];
} Packet;

// Pushes the family's nodes that may matter to some query, and returns the new size of the stack.
DEVICE u32 push_family(Index index, Run family, const QueryBox* packet_box, const QueryBox* leader,
                       u64 limit, u32 stack_size, IN_LOCAL Packet* packet) {
  float reach = warp_max(key_score(limit), packet->scratch);
  u32 node = family.first + min(thread_id(), family.count - 1);
  Row low = load_row(index.nodes, 2 * (u64)node);
  Row high = load_row(index.nodes, 2 * (u64)node + 1);
  bool wanted = thread_id() < family.count && low.word != NO_ID &&
                key_score(box_key(packet_box, low, high)) <= reach;
  if (wanted && is_leaf(index, node)) {
    // This may reach past the last row, where a prefetch does not fault.
    UNROLL for (u32 word = 0; word < 2 * STEP * STRIDE; word += 32) {
      prefetch_line(index.rows + (u64)high.word * STRIDE + word);
    }
  }
  u64 key = box_key(leader, low, high);
  packet->keys[thread_id()] = key;
  u32 lanes = warp_ballot(wanted, packet->scratch);
  warp_barrier();
  u32 farther = 0;
  for (u32 rest = lanes; rest != 0; rest &= rest - 1) {
    farther += packet->keys[lowest_bit(rest)] > key;
  }
  if (wanted) {
    packet->stack[stack_size + farther] = node;
  }
  warp_barrier();
  return stack_size + popcount(lanes);
}

typedef struct {
  u32 entries, rows;
} Queued;

// Adds up to `max_rows` of the thread's queued rows.
DEVICE void drain_queue(Index index, const QueryBox* own, Best* best, Queued* queued, u32 max_rows,
                        IN_LOCAL Packet* packet) {
  _Pragma("unroll 1") for (u32 left = queued->rows - min(queued->rows, max_rows);
                           queued->rows > left; queued->rows--) {
    u32 last = queued->entries - 1;
    u32 mask = packet->masks[last][thread_id()];
    u64 key = row_key(own, index.rows, packet->firsts[last][thread_id()] + lowest_bit(mask));
    mask &= mask - 1;
    packet->masks[last][thread_id()] = mask;
    queued->entries -= mask == 0;
    if (key < best_limit(best)) {
      best_add(best, key);
    }
  }
}

// Gives each thread the best keys below its limit, and returns the number of nodes visited. It
// gives up at `visit_budget` of them. A thread whose limit is 0 takes no part, and must pass the
// leader's query as its own.
DEVICE u32 descend(Index index, const QueryBox* own, const QueryBox* leader, Best* best, bool alone,
                   u32 visit_budget, IN_LOCAL Packet* packet) {
  QueryBox packet_box = *own;
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    packet_box.low.at[axis] = -warp_max(-own->low.at[axis], packet->scratch);
    packet_box.high.at[axis] = warp_max(own->low.at[axis], packet->scratch);
  }
  u32 stack_size = 0;
  Queued queued = {0, 0};
  u32 visited = 0;
  for (Run family = root_family(index); visited < visit_budget; visited++) {
    if (family.count > 0) {
      stack_size =
          push_family(index, family, &packet_box, leader, best_limit(best), stack_size, packet);
    }
    if (stack_size == 0) {
      break;
    }
    u32 node = packet->stack[--stack_size];
    Row high = load_row(index.nodes, 2 * (u64)node + 1);
    u64 key = box_key(own, load_row(index.nodes, 2 * (u64)node), high);
    family = children(index, node, high.word);
    family.count = warp_ballot(key < best_limit(best), packet->scratch) != 0 ? family.count : 0;
    // Rows past the leaf's end are read but not used; the buffer has room for that.
    for (; is_leaf(index, node) && family.count > 0; family.first += STEP) {
      GLOBAL const float* rows = index.rows + (u64)family.first * STRIDE;
      u32 passed = 0;
      UNROLL for (u32 i = 0; i < STEP; i++) {
        passed |= (u32)(key_score(row_key(own, rows, i)) <= key_score(best_limit(best))) << i;
      }
      u32 tested = min(family.count, (u32)STEP);
      passed &= (1u << tested) - 1;
      family.count -= tested;
      packet->firsts[queued.entries][thread_id()] = family.first;
      packet->masks[queued.entries][thread_id()] = passed;
      queued.entries += passed != 0;
      queued.rows += popcount(passed);
      if (warp_ballot(queued.rows > MAX_QUEUED_ROWS, packet->scratch) != 0 || alone) {
        drain_queue(index, own, best, &queued, STEP, packet);
      }
    }
  }
  drain_queue(index, own, best, &queued, MAX_QUEUED_ROWS, packet);
  return visited;
}
