// The interface by which the search kernels traverse any index. Each index's own header defines:
//   INDEX_PARAMETERS, its kernel parameters, and INDEX, which makes an `Index` of them
//   a type `Walk`, the state of one traversal, and walk_start(walk)
//   walk_next(walk, index, query_box, request, run), which finds the next run of rows that may hold
//     a key below the request's limit, or returns false. The limit never rises
// It may also define:
//   EQUAL_RUNS, if a run is equal points with ascending ids
//   SCATTERED_RUNS and run_row(index, run, i), if a run's rows need not be adjacent
//   REPEATED_ROWS and drop_repeats(walk, index, ids, wanted), if a point can be in several runs.
//     `wanted` has a bit for each of CHUNK ids; it is returned without those of earlier runs
// The includer defines WALK_THREADS, the threads that take one walk together, and for kNN, CHUNK,
// the rows that a thread tests at once.
#include "spatial/query_box.h"

typedef struct {
  u64 limit;
  // The neighbours wanted, or 0 for all below the limit.
  u32 k;
  // Whether a run may be a subtree that lies wholly within the limit.
  bool counting;
} WalkRequest;

typedef struct {
  u32 first, count;
  // Whether all its rows are known to be within the limit.
  bool whole;
  // Whether it is a family of leaves, whose rows only run_row(index, run, i) can find.
  bool scattered;
} Run;

#define NO_ROW (~0u)

// The program defines this as the quoted path of the index's own header.
#include WALK_HEADER

#ifndef REPEATED_ROWS
#define drop_repeats(walk, index, ids, wanted) (wanted)
#endif
#ifndef SCATTERED_RUNS
#define run_row(index, run, i) ((run).first + (i))
#endif

// Returns how many of a run's first rows can be among the k nearest.
DEVICE u32 candidate_rows(Run run, u32 k) {
#ifdef EQUAL_RUNS
  return min(run.count, k);
#else
  return run.count;
#endif
}
