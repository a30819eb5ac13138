// One round of quicksort over all the segments that are still too long for one group. A segment has
// PIVOTS places for pivots, ascending. Class 2i holds the keys below pivot i that are in no lower
// class, and class 2i + 1 those equal to it, which need no more sorting.

#include "sort/key.h"

#define PIVOTS ((1u << (CLASS_BITS - 1)) - 1)
#define KEEP_CLASSES

// The pivots are spaced out, or every step of the search but the last few would meet in one bank.
#define spaced(i) ((i) + (i) / 32)
#define PIVOT_WORDS (spaced(PIVOTS) + 1)

DEVICE u32 class_among(Key stored, IN_LOCAL const Key* pivots) {
  Key key = ordered(stored);
  u32 below = 0;
  UNROLL for (u32 step = (PIVOTS + 1) / 2; step > 0; step /= 2) {
    below += pivots[spaced(below + step - 1)] < key ? step : 0;
  }
  return 2 * below + (pivots[spaced(below)] == key);
}

// A tile's column of the scanned table, whose entries for one class after another lie `pitch`
// apart.
typedef struct {
  IN_LOCAL const Key* pivots;
  GLOBAL const u32* column;
  u32 pitch;
  // Added to an entry of the table, gives a row of the keys.
  u32 shift;
} Router;

DEVICE u32 class_of(Key key, Router router) { return class_among(key, router.pivots); }

DEVICE void publish_count(u32 label, u32 count, Router router) {}

DEVICE u32 target_of(u32 label, u32 count, Router router) {
  return router.column[label * router.pitch] + router.shift;
}

#include "sort/scatter.h"
#include "sort/tile_sort.h"

// A range that is still to be partitioned. Its counts are a table of classes by tiles, from entry
// first_tile * CLASSES on.
typedef struct {
  u32 first, count, first_tile;
} Segment;

// Keys that one group finishes.
typedef struct {
  u32 first, count;
} Piece;

// The segments and tiles that a round leaves for the next, and the pieces for its own final sort.
typedef struct {
  u32 segments, tiles, pieces;
} Totals;

DEVICE u32 tiles_of(u32 count) { return (count + TILE - 1) / TILE; }

DEVICE u32 random_below(u32 limit, u32 round, u32 first, u32 draw) {
  u64 bits = ((u64)first << 32 | (round << 16) | draw) + 0x9e3779b97f4a7c15ul;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ul;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebul;
  return (u32)(((bits >> 32) * limit) >> 32);
}

// One group a segment. It aims at classes a quarter as long as one group can sort, since
// neighbouring classes are packed into pieces.
KERNEL choose_pivots(GLOBAL const Key* keys, GLOBAL const Segment* segments, u32 round,
                     GLOBAL Key* pivots, GLOBAL u32* owners) {
  LOCAL SortStorage shared[1];
  Segment segment = segments[group_id()];
  for (u32 tile = thread_id(); tile < tiles_of(segment.count); tile += THREADS) {
    owners[segment.first_tile + tile] = group_id();
  }
  u32 wanted = min(PIVOTS, segment.count / (SORT_TILE / 4));
  u32 spacing = PIVOTS == 1 ? 1 : min(8u, SORT_TILE / (PIVOTS + 1));
  u32 samples = (wanted + 1) * spacing - 1;
  for (u32 i = thread_id(); i < samples; i += THREADS) {
    shared->keys[i] =
        ordered(keys[segment.first + random_below(segment.count, round, segment.first, i)]);
  }
  sort_local(samples, shared);
  for (u32 i = thread_id(); i <= PIVOTS; i += THREADS) {
    pivots[group_id() * (PIVOTS + 1) + i] =
        i < wanted ? shared->keys[(i + 1) * spacing - 1] : LAST_KEY;
  }
}

DEVICE void load_pivots(GLOBAL const Key* pivots, u32 owner, IN_LOCAL Key* loaded) {
  for (u32 i = thread_id(); i <= PIVOTS; i += THREADS) {
    loaded[spaced(i)] = pivots[owner * (PIVOTS + 1) + i];
  }
  group_barrier();
}

DEVICE Router router_of(Segment segment, u32 tile, GLOBAL const u32* table,
                        IN_LOCAL const Key* pivots) {
  GLOBAL const u32* own = table + segment.first_tile * CLASSES;
  Router router = {pivots, own + tile, tiles_of(segment.count), segment.first - own[0]};
  return router;
}

KERNEL count_classes(GLOBAL const Key* keys, GLOBAL const Segment* segments,
                     GLOBAL const u32* owners, GLOBAL const Key* pivots, GLOBAL u32* table) {
  LOCAL Key loaded[PIVOT_WORDS];
  LOCAL u32 counts[CLASSES];
  Segment segment = segments[owners[group_id()]];
  u32 tile = group_id() - segment.first_tile;
  u32 first = tile * TILE + thread_id();
  Key own[ITEMS];
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    own[i] = first + i * THREADS < segment.count ? keys[segment.first + first + i * THREADS] : 0;
  }
  for (u32 label = thread_id(); label < CLASSES; label += THREADS) {
    counts[label] = 0;
  }
  load_pivots(pivots, owners[group_id()], loaded);
  u32 labels[ITEMS];
  UNROLL for (u32 i = 0; i < ITEMS; i++) { labels[i] = class_among(own[i], loaded); }
  UNROLL for (u32 i = 0; i < ITEMS; i++) {
    if (first + i * THREADS < segment.count) {
      atomic_add_local(&counts[labels[i]], 1);
    }
  }
  group_barrier();
  for (u32 label = thread_id(); label < CLASSES; label += THREADS) {
    table[segment.first_tile * CLASSES + label * tiles_of(segment.count) + tile] = counts[label];
  }
}

KERNEL scatter_classes(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values,
                       GLOBAL const Segment* segments, GLOBAL const u32* owners,
                       GLOBAL const Key* pivots, GLOBAL const u32* table, GLOBAL Key* keys_out,
                       GLOBAL u32* values_out) {
  LOCAL Key loaded[PIVOT_WORDS];
  LOCAL ScatterStorage shared[1];
  Segment segment = segments[owners[group_id()]];
  u32 tile = group_id() - segment.first_tile;
  load_pivots(pivots, owners[group_id()], loaded);
  u32 first = segment.first + tile * TILE;
  scatter_tile(keys + first, values + first, has_values,
               min(segment.count - tile * TILE, (u32)TILE), router_of(segment, tile, table, loaded),
               keys_out, values_out, shared);
}

// Lists a range for the final sort. Only a run of equal keys is longer than one piece.
DEVICE void add_pieces(u32 first, u32 end, GLOBAL Piece* pieces, GLOBAL Totals* totals) {
  if (first < end) {
    u32 slot = atomic_add_global(&totals->pieces, (end - first + SORT_TILE - 1) / SORT_TILE);
    for (; first < end; first += SORT_TILE) {
      Piece piece = {first, min(end - first, (u32)SORT_TILE)};
      pieces[slot++] = piece;
    }
  }
}

// One group a segment: makes its long classes the next round's segments, and packs the others into
// pieces.
KERNEL split_segments(GLOBAL const Segment* segments, GLOBAL const u32* table, GLOBAL Segment* next,
                      GLOBAL Piece* pieces, GLOBAL Totals* totals) {
  LOCAL u32 starts[CLASSES + 1];
  // Where the piece that starts with a class ends, or 0.
  LOCAL u32 ends[CLASSES];
  Segment segment = segments[group_id()];
  for (u32 label = thread_id(); label <= CLASSES; label += THREADS) {
    starts[label] = label < CLASSES ? target_of(label, 0, router_of(segment, 0, table, 0))
                                    : segment.first + segment.count;
    ends[label % CLASSES] = 0;
  }
  group_barrier();
  if (thread_id() == 0) {
    u32 opening = 0;
    for (u32 label = 0; label < CLASSES; label++) {
      opening = starts[label + 1] - starts[opening] > SORT_TILE ? label : opening;
      ends[opening] = starts[label + 1];
    }
  }
  group_barrier();
  for (u32 label = thread_id(); label < CLASSES; label += THREADS) {
    u32 count = starts[label + 1] - starts[label];
    if (count > SORT_TILE && label % 2 == 0) {
      Segment longer = {starts[label], count, atomic_add_global(&totals->tiles, tiles_of(count))};
      next[atomic_add_global(&totals->segments, 1)] = longer;
    } else {
      add_pieces(starts[label], ends[label], pieces, totals);
    }
  }
}

KERNEL sort_pieces(GLOBAL const Key* keys, GLOBAL const u32* values, u32 has_values,
                   GLOBAL const Piece* pieces, GLOBAL Key* keys_out, GLOBAL u32* values_out) {
  LOCAL SortStorage shared[1];
  Piece piece = pieces[group_id()];
  sort_tile(keys + piece.first, values + piece.first, has_values, piece.count,
            keys_out + piece.first, values_out + piece.first, shared);
}
