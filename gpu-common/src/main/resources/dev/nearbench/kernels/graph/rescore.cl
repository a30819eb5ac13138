// Keeps the best k of a walk's last beam and their copies, by their exact scores.
#include "lists/best.h"

// One group a query. Each thread takes a point of the beam, and then its copies while they are
// kept.
KERNEL rescore(GLOBAL const u32* beams, u32 width, GLOBAL const float* queries, u32 first_query,
               GLOBAL const float* points, u32 dim, u32 has_copies, GLOBAL const u32* next_copies,
               u32 k, GLOBAL i64* lists) {
  LOCAL BestScratch scratch[1];
  // The ids that threads have taken after their first.
  LOCAL u32 taken[1];
  GLOBAL const u32* beam = beams + (u64)group_id() * width;
  GLOBAL i64* best = lists + (u64)(first_query + group_id()) * k;
  if (thread_id() == 0) {
    *taken = 0;
  }
  best_start(best, k, scratch);
  u32 rank = thread_id();
  u32 id = rank < width ? beam[rank] : NO_ROW;
  // Without copies the number of rounds is known, and the last one flushes. With them, one more
  // does.
  u32 rounds = has_copies ? 2 : (width + THREADS - 1) / THREADS;
  for (u32 round = 0, seen = 0; round < rounds; round++) {
    bool kept = best_offer(queries + (u64)(first_query + group_id()) * dim, points, id, dim, 0.0f,
                           round + 1 == rounds, best, k, scratch);
    id = kept && has_copies ? next_copies[id] : NO_ROW;
    if (id == NO_ROW) {
      rank += THREADS;
      id = rank < width ? beam[rank] : NO_ROW;
    }
    if (has_copies && id != NO_ROW) {
      atomic_add_local(taken, 1);
    }
    group_barrier();
    rounds += *taken != seen;
    seen = *taken;
  }
}
