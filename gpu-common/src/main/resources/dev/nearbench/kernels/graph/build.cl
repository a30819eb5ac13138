// The steps of a graph's build that GraphEngine.java defines.

#define MAX_DEPTH 256

// One thread a row; see Copies.java.
KERNEL hash_rows(GLOBAL const u32* rows, u32 count, u32 dim, GLOBAL u64* hashes) {
  if (global_id() < count) {
    u64 hash = 0;
    for (u32 axis = 0; axis < dim; axis++) {
      u32 bits = rows[global_id() * dim + axis];
      hash = ((hash ^ hash >> 29) + (bits == 0x80000000u ? 0 : bits)) *
             (((u64)0x9e3779b9u << 32) | 0x7f4a7c15u);
    }
    hashes[global_id()] = hash;
  }
}

// The number of some distinct values that are less than one of them.
DEVICE u32 rank_among(IN_LOCAL const u32* values, u32 count, u32 value) {
  u32 rank = 0;
  for (u32 i = 0; i < count; i++) {
    rank += values[i] < value;
  }
  return rank;
}

// One group a point. An edge's key is its detours times MAX_DEPTH, plus its rank.
KERNEL prune(GLOBAL const u32* lists, u32 first, u32 depth, u32 degree, GLOBAL u32* edges) {
  LOCAL u32 targets[MAX_DEPTH];
  LOCAL u32 sorted_targets[MAX_DEPTH];
  LOCAL u32 sorted_ranks[MAX_DEPTH];
  LOCAL u32 keys[MAX_DEPTH];
  u64 point = first + group_id();
  for (u32 rank = thread_id(); rank < depth; rank += THREADS) {
    targets[rank] = lists[point * depth + rank];
    keys[rank] = rank;
  }
  group_barrier();
  for (u32 rank = thread_id(); rank < depth; rank += THREADS) {
    u32 place = rank_among(targets, depth, targets[rank]);
    sorted_targets[place] = targets[rank];
    sorted_ranks[place] = rank;
  }
  group_barrier();
  for (u32 second_hop = thread_id(); second_hop < depth; second_hop += THREADS) {
    for (u32 first_hop = 0; first_hop < depth; first_hop++) {
      u32 target = lists[(u64)targets[first_hop] * depth + second_hop];
      u32 place = 0;
      for (u32 left = depth; left > 1; left -= left / 2) {
        place += sorted_targets[place + left / 2] <= target ? left / 2 : 0;
      }
      if (sorted_targets[place] == target && sorted_ranks[place] > max(first_hop, second_hop)) {
        atomic_add_local(keys + sorted_ranks[place], MAX_DEPTH);
      }
    }
  }
  group_barrier();
  for (u32 rank = thread_id(); rank < depth; rank += THREADS) {
    u32 slot = rank_among(keys, depth, keys[rank]);
    if (slot < degree) {
      edges[point * degree + slot] = targets[rank];
    }
  }
}

// One thread an edge. Lists all the first slots and then the next, so that a stable sort by target
// leaves each point's incoming edges in the order of their slots.
KERNEL list_by_slot(GLOBAL const u32* forward, u32 count, u32 degree, GLOBAL u32* targets,
                    GLOBAL u32* sources) {
  if (global_id() < (u64)count * degree) {
    u32 source = (u32)global_id() % count;
    targets[global_id()] = forward[(u64)source * degree + (u32)global_id() / count];
    sources[global_id()] = source;
  }
}

// One thread a point, whose incoming edges have the `sources` from starts[point] on.
KERNEL add_reverse(GLOBAL const u32* forward, u32 count, u32 degree, GLOBAL const u32* starts,
                   GLOBAL const u32* sources, GLOBAL u32* edges) {
  if (global_id() >= count) {
    return;
  }
  GLOBAL const u32* own = forward + global_id() * degree;
  GLOBAL u32* chosen = edges + global_id() * degree;
  u32 kept = (degree + 1) / 2;
  u32 first = starts[global_id()];
  u32 incoming = starts[global_id() + 1] - first;
  for (u32 turn = 0, filled = 0; filled < degree; turn++) {
    u32 target = turn < kept              ? own[turn]
                 : turn - kept < incoming ? sources[first + turn - kept]
                                          : own[turn - incoming];
    bool repeated = false;
    for (u32 slot = 0; slot < filled && turn >= kept; slot++) {
      repeated |= chosen[slot] == target;
    }
    if (!repeated) {
      chosen[filled++] = target;
    }
  }
}
