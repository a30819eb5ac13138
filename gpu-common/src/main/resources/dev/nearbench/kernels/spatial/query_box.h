// A query as a box, which is a single point unless WINDOWS is defined, and its keys to rows and
// nodes. A node's score is the metric's own formula on the gaps to its box. Every step of that
// formula is monotonic, rounding included, so no row inside has a lower key. With BOXES the indexed
// rows are boxes too.
#include "primitives/keys.h"
#include "knn/score.h"
#include "spatial/rows.h"

// Above the key of every point, and not above that of an empty box.
#define FAR_KEY ((u64)0x7f800000u << 32)

typedef struct {
  Row low, high;
  float p;
} QueryBox;

DEVICE QueryBox load_query_box(GLOBAL const float* queries, u32 query, u32 dim, float p) {
  QueryBox query_box;
#ifdef WINDOWS
  query_box.low = read_row(queries + (u64)query * 2 * dim, dim, 0);
  query_box.high = read_row(queries + (u64)query * 2 * dim + dim, dim, 0);
#else
  query_box.low = query_box.high = read_row(queries + (u64)query * dim, dim, 0);
#endif
  query_box.p = p;
  return query_box;
}

DEVICE u64 box_key(const QueryBox* query_box, Row low, Row high) {
  Score score = score_start();
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    float gap =
        fmax(low.at[axis] - query_box->high.at[axis], query_box->low.at[axis] - high.at[axis]);
    score = score_add(score, fmax(gap, 0.0f), 0.0f, query_box->p);
  }
  return make_key(score_end(score, query_box->p), low.word);
}

DEVICE u64 node_key(const QueryBox* query_box, GLOBAL const float* nodes, u32 node) {
  u64 key = box_key(query_box, load_row(nodes, 2 * (u64)node), load_row(nodes, 2 * (u64)node + 1));
#ifdef LOWER_IDS
  // The query is a row itself, and wants only those with lower ids.
  return (u32)key < query_box->low.word ? key : FAR_KEY;
#else
  return key;
#endif
}

DEVICE u64 row_key(const QueryBox* query_box, GLOBAL const float* rows, u32 index) {
#if defined(BOXES)
  return node_key(query_box, rows, index);
#elif defined(WINDOWS)
  Row row = load_row(rows, index);
  return box_key(query_box, row, row);
#else
  Row row = load_row(rows, index);
  Score score = score_start();
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    score = score_add(score, query_box->low.at[axis], row.at[axis], query_box->p);
  }
  return make_key(score_end(score, query_box->p), row.word);
#endif
}

// Whether every row below a node that is not empty has a key below a ball's limit.
DEVICE bool covers(const QueryBox* query_box, GLOBAL const float* nodes, u32 node, u64 limit) {
#if defined(WINDOWS) || defined(SCORE_LP)
  // Lp is monotonic only within its tolerance.
  return false;
#else
  Row low = load_row(nodes, 2 * (u64)node);
  Row high = load_row(nodes, 2 * (u64)node + 1);
  Score score = score_start();
  UNROLL for (u32 axis = 0; axis < DIM; axis++) {
    float reach =
        fmax(query_box->low.at[axis] - low.at[axis], high.at[axis] - query_box->low.at[axis]);
    score = score_add(score, reach, 0.0f, query_box->p);
  }
  return make_key(score, NO_ID) <= limit;
#endif
}
