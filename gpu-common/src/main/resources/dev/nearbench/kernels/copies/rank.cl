// Gives each row its *copy rank*: the number of equal rows with lower ids, or fewer where hashes
// collide. Rows are sorted stably by a hash, and each is compared with the first of its hash.

// One thread a row.
KERNEL hash_rows(GLOBAL const float* rows, u32 count, u32 dim, GLOBAL u32* hashes) {
  if (global_id() < count) {
    u32 hash = 0;
    for (u32 first = 0; first < dim; first += 4) {
      float4 four = load_four(rows + global_id() * dim, first, dim);
      u32 words[4] = {float_bits(four.x), float_bits(four.y), float_bits(four.z),
                      float_bits(four.w)};
      UNROLL for (u32 i = 0; i < 4; i++) {
        hash = (hash ^ words[i]) * 0x9e3779b1u;
        hash ^= hash >> 15;
      }
    }
    hashes[global_id()] = hash;
  }
}

// Returns the first place of the sorted hashes that has the same hash as this one.
DEVICE u32 first_of_hash(GLOBAL const int* hashes, u32 place) {
  u32 low = place > 0 && hashes[place - 1] == hashes[place] ? 0 : place;
  for (u32 high = place; low < high;) {
    u32 middle = (low + high) / 2;
    bool below = hashes[middle] < hashes[place];
    low = below ? middle + 1 : low;
    high = below ? high : middle;
  }
  return low;
}

// One thread a place of the order. Marks with 1 the rows that equal the first of their hash and,
// if `grouped`, are in its group.
KERNEL mark_copies(GLOBAL const u32* rows, u32 count, u32 dim, GLOBAL const int* hashes,
                   GLOBAL const u32* order, u32 grouped, GLOBAL const u32* groups,
                   GLOBAL u32* marks) {
  u32 place = (u32)global_id();
  if (place < count) {
    u32 id = order[place];
    u32 original = order[first_of_hash(hashes, place)];
    u32 difference = grouped ? groups[id] ^ groups[original] : 0;
    for (u32 axis = 0; id != original && axis < dim; axis++) {
      difference |= rows[(u64)id * dim + axis] ^ rows[(u64)original * dim + axis];
    }
    marks[place] = difference == 0;
  }
}

// `marks_before` is the scan of the marks, with their total at its end. `highest_complement` starts
// as all ones, and ends as the complement of the highest rank.
KERNEL rank_copies(u32 count, GLOBAL const int* hashes, GLOBAL const u32* order,
                   GLOBAL const u32* marks_before, GLOBAL u32* ranks,
                   GLOBAL u32* highest_complement) {
  u32 place = (u32)global_id();
  if (place < count) {
    bool marked = marks_before[place + 1] > marks_before[place];
    u32 rank = marked ? marks_before[place] - marks_before[first_of_hash(hashes, place)] : 0;
    ranks[order[place]] = rank;
    if (~rank < *highest_complement) {
      atomic_min_global(highest_complement, ~rank);
    }
  }
}

// Copies `padded` biases, with `hiding` in place of those whose position has a rank of k or more.
KERNEL hide_copies(GLOBAL const u32* ranks, u32 count, u32 k, GLOBAL const float* biases,
                   u32 padded, float hiding, GLOBAL float* hidden) {
  u32 position = (u32)global_id();
  if (position < padded) {
    hidden[position] = position < count && ranks[position] >= k ? hiding : biases[position];
  }
}
