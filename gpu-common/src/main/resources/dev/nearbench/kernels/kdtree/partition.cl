// Splits every segment of one level of a k-d tree. There is a presorted list of the points for each
// axis, `pitch` apart, a multiple of 32. The split axis's list says which side each point goes to,
// and all lists are partitioned stably by that. Work is dealt out by place, not by segment, so
// every level keeps the device equally busy.
#include "kdtree/median.h"

#define LOWER 0
#define UPPER 1
#define MEDIAN 2

#ifdef PUBLISHED
// Here `level` is the depth, and each segment's median stays in place as its node.
#define MEDIAN_PLACES 1

DEVICE Segment segment_of(u32 place, u32 count, u32 level) {
  Segment segment = halve(0, count);
  for (u32 depth = 0; depth < level; depth++) {
    segment = half_with(segment, place);
  }
  return segment;
}

DEVICE u32 axis_of(u32 place, u32 level, u32 dim, GLOBAL const u8* axes) { return level % dim; }
#else
// Here every segment but the last has 2^level places, and all its points go to one side or the
// other.
#define MEDIAN_PLACES 0

DEVICE Segment segment_of(u32 place, u32 count, u32 level) {
  u32 first = place >> level << level;
  Segment segment = {first, first + (1u << (level - 1)), min(count, first + (1u << level))};
  return segment;
}

DEVICE u32 axis_of(u32 place, u32 level, u32 dim, GLOBAL const u8* axes) {
  return axes[place >> level];
}

// A segment's extent on an axis lies between the ends of that axis's list.
KERNEL choose_axes(GLOBAL const u32* lists, u32 pitch, u32 count, u32 level, u32 dim,
                   GLOBAL const float* points, GLOBAL u8* axes) {
  if (global_id() << level < count) {
    Segment segment = segment_of((u32)global_id() << level, count, level);
    u32 widest = 0;
    float max_extent = 0.0f;
    for (u32 axis = 0; axis < dim; axis++) {
      GLOBAL const u32* list = lists + (u64)axis * pitch;
      float extent = points[(u64)list[segment.end - 1] * dim + axis] -
                     points[(u64)list[segment.first] * dim + axis];
      widest = extent > max_extent ? axis : widest;
      max_extent = fmax(max_extent, extent);
    }
    axes[global_id()] = widest;
  }
}
#endif

DEVICE u32 side_of(u32 place, Segment segment) {
  return place < segment.middle ? LOWER : place >= segment.middle + MEDIAN_PLACES ? UPPER : MEDIAN;
}

// `sides` starts as all LOWER, which spares half of the scattered stores.
KERNEL mark_sides(GLOBAL const u32* lists, u32 pitch, u32 count, u32 level, u32 dim,
                  GLOBAL const u8* axes, GLOBAL u8* sides) {
  if (global_id() < count) {
    u32 place = (u32)global_id();
    u32 side = side_of(place, segment_of(place, count, level));
    if (side != LOWER) {
      sides[lists[(u64)axis_of(place, level, dim, axes) * pitch + place]] = side;
    }
  }
}

// One thread takes a word of 32 places of a list. It writes which go to the upper side, and how
// many, and `dim * pitch / 32` words later the same for the lower side.
KERNEL count_sides(GLOBAL const u32* lists, u32 pitch, u32 count, u32 level, u32 dim,
                   GLOBAL const u8* axes, GLOBAL const u8* sides, GLOBAL u32* masks,
                   GLOBAL u32* counts) {
  u32 words = dim * (pitch / 32);
  if (global_id() < words) {
    u32 word = (u32)global_id();
    u32 first = word % (pitch / 32) * 32;
    u32 upper = 0;
    u32 lower = 0;
    if (word / (pitch / 32) != axis_of(first, level, dim, axes)) {
      UNROLL for (u32 i = 0; i < 32; i += 4) {
        uint4 four = *(GLOBAL const uint4*)(lists + (u64)word * 32 + i);
        u32 points[4] = {four.x, four.y, four.z, four.w};
        UNROLL for (u32 j = 0; j < 4; j++) {
          u32 side = first + i + j < count ? sides[points[j]] : MEDIAN;
          upper |= (u32)(side == UPPER) << (i + j);
          lower |= (u32)(side == LOWER) << (i + j);
        }
      }
    }
    masks[word] = upper;
    counts[word] = popcount(upper);
    if (MEDIAN_PLACES) {
      masks[words + word] = lower;
      counts[words + word] = popcount(lower);
    }
  }
}

DEVICE u32 set_before(GLOBAL const u32* masks, GLOBAL const u32* sums, u32 word, u32 place) {
  word += place / 32;
  return sums[word] + popcount(masks[word] & ((1u << place % 32) - 1));
}

// `sums` is the scan of the counts.
KERNEL move_sides(GLOBAL const u32* lists, u32 pitch, u32 count, u32 level, u32 dim,
                  GLOBAL const u8* axes, GLOBAL const u32* masks, GLOBAL const u32* sums,
                  GLOBAL u32* moved) {
  if (global_id() < count) {
    u32 place = (u32)global_id();
    Segment segment = segment_of(place, count, level);
    u32 split = axis_of(place, level, dim, axes);
    for (u32 axis = 0; axis < dim; axis++) {
      u32 word = axis * (pitch / 32);
      u32 to = place;
      if (axis != split) {
        u32 upper =
            set_before(masks, sums, word, place) - set_before(masks, sums, word, segment.first);
        to = place - upper;
        if (MEDIAN_PLACES) {
          u32 lower = word + dim * (pitch / 32);
          to = masks[lower + place / 32] >> place % 32 & 1
                   ? segment.first + set_before(masks, sums, lower, place) -
                         set_before(masks, sums, lower, segment.first)
                   : segment.middle;
        }
        to = masks[word + place / 32] >> place % 32 & 1 ? segment.middle + MEDIAN_PLACES + upper
                                                        : to;
      }
      moved[(u64)axis * pitch + to] = lists[(u64)axis * pitch + place];
    }
  }
}
