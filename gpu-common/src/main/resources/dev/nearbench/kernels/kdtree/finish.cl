// Builds the last levels of the tuned k-d tree in local memory: one group splits a segment of SPAN
// points down to leaves, as kdtree/partition.cl does above it, and writes their rows.
//
// There is a list of the points for each axis, sorted along that axis within every segment. A level
// picks each segment's widest axis, marks the upper half of that axis's list, and partitions all
// lists stably by the marks. They stay sorted, so nothing is sorted again. A split on x, with
// capitals for the marked points:
//
//               before             after
//   lists[x]   | a b C D |    ->   | a b | C D |
//   lists[y]   | D a C b |    ->   | a b | D C |
#include "primitives/group.h"
#include "spatial/rows.h"

#define ITEMS (SPAN / THREADS)

// Points are numbered by their place in the first axis's list. Numbers past the segment's end stay
// at the end of every list.
typedef struct {
  float at[DIM][SPAN];
  u16 lists[DIM][SPAN];
  u8 upper[SPAN];
  u8 axes[SPAN / LEAF / 2];
  u32 scratch[SCAN_WORDS];
} Subtree;

DEVICE void choose_axes(u32 size, u32 count, u32 dim, IN_LOCAL Subtree* tree) {
  for (u32 first = thread_id() * size; first < SPAN; first += THREADS * size) {
    u32 widest = 0;
    float max_extent = 0.0f;
    for (u32 axis = 0; axis < dim && first < count; axis++) {
      float extent = tree->at[axis][tree->lists[axis][min(first + size, count) - 1]] -
                     tree->at[axis][tree->lists[axis][first]];
      widest = extent > max_extent ? axis : widest;
      max_extent = fmax(max_extent, extent);
    }
    tree->axes[first / size] = widest;
  }
}

// Partitions every segment of `size` places in one list. Exactly half of each earlier segment is
// marked upper, so one scan of the whole list serves all segments.
DEVICE void partition_list(u32 size, IN_LOCAL u16* list, IN_LOCAL Subtree* tree) {
  u32 points[ITEMS];
  u32 upper = 0;
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    points[i] = list[thread_id() * ITEMS + i];
    upper |= (u32)tree->upper[points[i]] << i;
  }
  u32 total;
  u32 before = group_scan(popcount(upper), tree->scratch, &total);
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    u32 place = thread_id() * ITEMS + i;
    u32 first = place & ~(size - 1);
    u32 earlier = before + popcount(upper & ((1u << i) - 1)) - first / 2;
    list[upper >> i & 1 ? first + size / 2 + earlier : place - earlier] = points[i];
  }
  group_barrier();
}

// `local_ids` is scratch that maps each point's id to its number in the subtree.
KERNEL finish(GLOBAL const u32* lists, u32 pitch, u32 total, u32 dim, GLOBAL const float* points,
              GLOBAL u16* local_ids, GLOBAL float* rows) {
  LOCAL Subtree tree[1];
  u32 start = group_id() * SPAN;
  u32 count = min((u32)SPAN, total - start);
  for (u32 place = thread_id(); place < count; place += THREADS) {
    u32 id = lists[start + place];
    local_ids[id] = place;
    for (u32 axis = 0; axis < dim; axis++) {
      tree->at[axis][place] = points[(u64)id * dim + axis];
    }
  }
  group_barrier();
  for (u32 axis = 0; axis < dim; axis++) {
    UNROLL for (u32 i = 0; i < ITEMS; i++) {
      u32 place = i * THREADS + thread_id();
      tree->lists[axis][place] =
          axis > 0 && place < count ? local_ids[lists[(u64)axis * pitch + start + place]] : place;
    }
  }
  group_barrier();

  for (u32 size = SPAN; size > LEAF; size /= 2) {
    choose_axes(size, count, dim, tree);
    group_barrier();
    for (u32 place = thread_id(); place < SPAN; place += THREADS) {
      u32 axis = tree->axes[place >> lowest_bit(size)];
      tree->upper[tree->lists[axis][place]] = (place & size / 2) != 0;
    }
    group_barrier();
    for (u32 axis = 0; axis < dim; axis++) {
      partition_list(size, tree->lists[axis], tree);
    }
  }

  for (u32 place = thread_id(); place < count; place += THREADS) {
    u32 point = tree->lists[0][place];
    Row row;
    UNROLL for (u32 axis = 0; axis < DIM; axis++) {
      row.at[axis] = axis < dim ? tree->at[axis][point] : 0.0f;
    }
    row.word = lists[start + point];
    store_row(rows, start + place, row);
  }
}
