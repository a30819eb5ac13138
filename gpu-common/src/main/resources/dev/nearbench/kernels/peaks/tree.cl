// A pair pass in the tuned k-d tree, with a thread for each row of that tree or another. The 32
// rows of a warp are a subtree, and all walk from left to right with its box, so they share every
// load and branch.
#include "peaks/tally.h"
#include "spatial/query_box.h"

// The rows that are scored without a further test.
#if defined(STEP_GAUSSIAN) || defined(STEP_HISTOGRAM)
#define RUN 64
#else
#define RUN LEAF
#endif

typedef struct {
  u32 first, count;
} Span;

DEVICE Span rows_below(u32 node, u32 first_leaf, u32 count) {
  u32 height = clz(node) - clz(first_leaf);
  Span span;
  span.first = ((node << height) - first_leaf) * LEAF;
  span.count = min((u32)LEAF << height, count - span.first);
  return span;
}

DEVICE float score_rows(Row one, Row other) {
  Score score = score_start();
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    score = score_add(score, one.at[axis], other.at[axis], 2.0f);
  }
  return score;
}

// No point of one box has a greater score to a point of the other.
DEVICE u32 farthest(Row low, Row high, Row other_low, Row other_high) {
  Score score = score_start();
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    float gap = fmax(high.at[axis] - other_low.at[axis], other_high.at[axis] - low.at[axis]);
    score = score_add(score, gap, 0.0f, 2.0f);
  }
  return float_bits(score);
}

DEVICE bool is_point(Row low, Row high) {
  bool point = true;
  UNROLL for (u32 axis = 0; axis < DIM; axis++) { point &= low.at[axis] == high.at[axis]; }
  return point;
}

// `changes` counts, for the border, the rows before each whose cluster is not that of the next.
KERNEL tally_tree(u32 first_group, PASS_PARAMETERS, GLOBAL const float* own_rows,
                  GLOBAL const float* own_nodes, u32 own_count, u32 own_first_leaf,
                  GLOBAL const float* rows, GLOBAL const float* nodes, u32 count, u32 first_leaf,
                  GLOBAL const u32* changes) {
  u64 place = sliced_global_id(first_group);
  if (place >= own_count) {
    return;
  }
  PairPass pass = PAIR_PASS(false);
  Row own = load_row(own_rows, place);
  u32 warp_node = max(1u, (own_first_leaf + (u32)place / LEAF) / (32 / LEAF));
  QueryBox warp_box = {load_row(own_nodes, 2 * (u64)warp_node),
                       load_row(own_nodes, 2 * (u64)warp_node + 1), 2.0f};
  Tally tally = tally_start(pass, own.word);
  u32 node = 1;
  do {
    Row node_low = load_row(nodes, 2 * (u64)node);
    Row node_high = load_row(nodes, 2 * (u64)node + 1);
    bool wanted = (u32)(box_key(&warp_box, node_low, node_high) >> 32) <= limit;
    Span span = rows_below(node, first_leaf, count);
#if defined(STEP_BORDER) || defined(STEP_SADDLE)
    if (wanted && changes[span.first] == changes[span.first + span.count - 1]) {
      wanted = tally_crosses(tally, tags[node_low.word]);
      // Equal points have equal rho, so one stands for all.
      if (wanted && is_point(node_low, node_high)) {
        tally_add(&tally, pass, score_rows(own, node_low), node_low.word);
        wanted = false;
      }
    }
#else
    // A Gaussian's runs must not depend on the warp, or equal points could round differently.
    bool alike = is_point(node_low, node_high);
#ifndef STEP_GAUSSIAN
    alike |= farthest(warp_box.low, warp_box.high, node_low, node_high) < tally_alike_below(pass);
#endif
    if (wanted && alike) {
      tally_add_many(&tally, pass, score_rows(own, node_low), span.count);
      tally_end_run(&tally);
      wanted = false;
    }
#endif
    if (wanted && node < first_leaf / (RUN / LEAF)) {
      node *= 2;
      continue;
    }
    if (wanted) {
      _Pragma("unroll 8") for (u32 i = 0; i < span.count; i++) {
        Row other = load_row(rows, span.first + i);
        tally_add(&tally, pass, score_rows(own, other), other.word);
      }
      tally_end_run(&tally);
    }
    node = (node + 1) >> lowest_bit(node + 1);
  } while (node != 1);
  tally_finish(pass, own.word, tally_end(tally, pass));
}
