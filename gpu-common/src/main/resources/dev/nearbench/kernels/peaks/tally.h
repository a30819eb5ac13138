// A pair pass visits all pairs of points, and reduces each point's scores to one result: its tally.
// The STEP_ macro picks the reduction. Each step defines:
//   tally_start(pass, own), which returns a `Tally` for the point with id `own`
//   tally_add(tally, pass, score, other), for its pair with the point of id `other`
//   tally_end_run(tally), called after each run of pairs
//   tally_end(tally, pass), which returns the result as a 64-bit word
//   tally_merge(one, other), which combines two results for one point
//   tally_store(pass, own, result)
// A step that looks only at scores has tally_add_many(tally, pass, score, count) as well. One that
// counts has tally_alike_below(pass): all scores whose bits are below that count alike.
#ifdef STEP_ARC_GAUSSIAN
#define STEP_GAUSSIAN
#endif

#include "primitives/keys.h"
#include "peaks/root.h"

typedef struct {
  // The bits of two scores. Pairs above the limit count for nothing.
  u32 low, limit;
  u32 shift;
  float scale, diameter;
  // Whether the tallied points are visitors from another block, whose results are written
  // unfinished.
  bool partial;
  // The rank by density, or the cluster, of each point that is tallied and of each that it meets.
  GLOBAL const u32* own_tags;
  GLOBAL const u32* tags;
  GLOBAL const float* rho;
  GLOBAL u32* out;
  // Whether scores are distances, rather than their squares.
  bool unsquared;
} PairPass;

#define PASS_PARAMETERS                                                    \
  u32 low, u32 limit, u32 shift, float scale, float diameter, u32 partial, \
      GLOBAL const u32 *own_tags, GLOBAL const u32 *tags, GLOBAL const float *rho, GLOBAL u32 *out
#define PAIR_PASS(unsquared) \
  { low, limit, shift, scale, diameter, partial != 0, own_tags, tags, rho, out, unsquared }

#if defined(STEP_HISTOGRAM)
#include "peaks/histogram.h"
#elif defined(STEP_COUNT) || defined(STEP_GAUSSIAN)
#include "peaks/density.h"
#elif defined(STEP_NEAREST)
#include "peaks/nearest.h"
#else
#include "peaks/border.h"
#endif

DEVICE void tally_finish(PairPass pass, u32 own, u64 result) {
  if (pass.partial) {
    ((GLOBAL u64*)pass.out)[own] = result;
  } else {
    tally_store(pass, own, result);
  }
}
