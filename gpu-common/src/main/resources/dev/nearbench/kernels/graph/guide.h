// The score that guides a walk, as an int, for whichever GUIDE_ macro is defined.
//
//   int guide_score(Guide guide, IN_LOCAL const u32* ids, u32 place, u32 count)
//
// gives that of the point at a place among `count` ids. The threads of a warp call it together,
// with consecutive places of which the first is below `count`. Those past the end get any value.
#include "knn/score.h"
#include "primitives/keys.h"

typedef struct {
  GLOBAL const float* query;
  GLOBAL const float* points;
  u32 dim;
  int weight;
} Guide;

#ifdef GUIDE_EXACT

DEVICE Guide guide_of(GLOBAL const float* queries, GLOBAL const int* weights, u32 first_query,
                      GLOBAL const float* points, u32 dim) {
  Guide guide = {queries + (u64)(first_query + group_id()) * dim, points, dim, 0};
  return guide;
}

DEVICE int guide_score(Guide guide, IN_LOCAL const u32* ids, u32 place, u32 count) {
  GLOBAL const float* point = guide.points + (u64)ids[min(place, count - 1)] * guide.dim;
  Score score = score_start();
  for (u32 done = 0; done < guide.dim; done += 16) {
    float4 fetched[4];
    UNROLL for (u32 i = 0; i < 4; i++) { fetched[i] = load_four(point, done + 4 * i, guide.dim); }
    UNROLL for (u32 i = 0; i < 4; i++) {
      score =
          score_add_four(score, load_four(guide.query, done + 4 * i, guide.dim), fetched[i], 0.0f);
    }
  }
  return (int)flip_if_negative(float_bits(score_end(score, 0.0f)));
}

#else

#ifdef GUIDE_DP4A
// The lanes that read one row together.
#define TEAM 8

DEVICE int add_products(u32 a, u32 b, int sum) {
  asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
}

// Each lane has a part of each of its team's sums, and gets the whole of the one with its own
// number.
DEVICE int team_sum(int* parts) {
  UNROLL for (u32 span = TEAM / 2; span > 0; span /= 2) {
    bool upper = thread_id() & span;
    UNROLL for (u32 i = 0; i < span; i++) {
      int other = upper ? parts[i] : parts[i + span];
      asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(other) : "r"(span));
      parts[i] = (upper ? parts[i + span] : parts[i]) + other;
    }
  }
  return parts[0];
}
#else
#define TEAM 1

DEVICE int add_products(u32 a, u32 b, int sum) {
  UNROLL for (u32 shift = 0; shift < 32; shift += 8) {
    sum += ((int)(a << shift) >> 24) * ((int)(b << shift) >> 24);
  }
  return sum;
}

DEVICE int team_sum(int* parts) { return parts[0]; }
#endif

DEVICE int chunk_product(uint4 a, uint4 b, int sum) {
  return add_products(a.x, b.x,
                      add_products(a.y, b.y, add_products(a.z, b.z, add_products(a.w, b.w, sum))));
}

// Here `queries` and `points` are codes, and `dim` becomes their chunks of 16 bytes.
DEVICE Guide guide_of(GLOBAL const float* queries, GLOBAL const int* weights, u32 first_query,
                      GLOBAL const float* points, u32 dim) {
  u32 chunks = (dim + 15) / 16;
  Guide guide = {queries + (u64)group_id() * chunks * 4, points, chunks, weights[group_id()]};
  return guide;
}

DEVICE int guide_score(Guide guide, IN_LOCAL const u32* ids, u32 place, u32 count) {
  u32 first = place - place % TEAM;
  int parts[TEAM];
  UNROLL for (u32 row = 0; row < TEAM; row++) { parts[row] = 0; }
  for (u32 chunk = place % TEAM; chunk < guide.dim && first < count; chunk += TEAM) {
    uint4 fetched[TEAM];
    UNROLL for (u32 row = 0; row < TEAM; row++) {
      fetched[row] = ((GLOBAL const uint4*)
                          guide.points)[(u64)ids[min(first + row, count - 1)] * guide.dim + chunk];
    }
    uint4 query = ((GLOBAL const uint4*)guide.query)[chunk];
    UNROLL for (u32 row = 0; row < TEAM; row++) {
#ifdef SCORE_L2
      parts[row] = chunk_product(fetched[row], fetched[row], parts[row]);
#endif
      parts[row] -= guide.weight * chunk_product(query, fetched[row], 0);
    }
  }
  return team_sum(parts);
}

#endif
