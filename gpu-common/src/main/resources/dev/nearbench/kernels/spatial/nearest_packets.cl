// kNN for queries that are dense among the data. A group takes `chain` packets of 32 in turn. Each
// starts from a guess at its k-th distances, taken from the packet before. A query that finds k
// points within the guess has its exact answer. One that does not goes alone, with no limit, and
// its distance is the next guess for any others.
#define SHARERS 1
#include "spatial/packet.h"

// Fewer queries than this gain nothing from going together.
#define MIN_TOGETHER 3

KERNEL find_nearest(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim,
                    float p, GLOBAL const u32* order, u32 count, u32 k, GLOBAL u64* lists,
                    u32 chain) {
  LOCAL Packet packet[1];
  u32 group = first_group + group_id();
  Index index = INDEX;
  // It makes room for about half as many points again, in any dimension.
  float margin = 1.0f + 0.8f / dim;
  float guess = 0.0f;
  // What 32 lone descents would cost; 0 until there has been one.
  u32 budget = 0;
  u32 end = (u32)min((u64)count, (group + (u64)1) * chain * 32);
  for (u32 first = group * chain * 32; first < end; first += 32) {
    u32 query = order[min(first + thread_id(), end - 1)];
    u32 pending = ~0u >> (32 - min(32u, end - first));
    bool together = budget > 0;
    bool hopeful = true;
    float farthest = 0.0f;
    while (pending != 0) {
      together = together && hopeful && popcount(pending) >= MIN_TOGETHER;
      u32 lead = lowest_bit(pending >> 16 != 0 ? pending >> 16 << 16 : pending);
      bool active = (together ? pending : 1u << lead) >> thread_id() & 1;
      Probe leader = load_probe(queries, order[first + lead], dim, p);
      Probe own = load_probe(queries, active ? query : order[first + lead], dim, p);
      u64 limit = together ? min(make_key(guess, NO_ID), FAR_KEY) : FAR_KEY;
      Best best;
      best_start(&best, k, active ? limit : 0, packet->best);
      u32 allowed = together ? budget : ~0u;
      u32 looked = descend(index, &own, &leader, &best, !together, allowed, packet);

      bool answered = active && looked < allowed && best_limit(&best) < limit;
      float reach = warp_max(answered ? key_score(best_limit(&best)) : 0.0f, packet->scratch);
      u32 served = warp_ballot(answered, packet->scratch);
      if (answered) {
        best_write(&best, k, lists + (u64)query * k);
      }
      if (together) {
        // A guess from this very packet that serves hardly anyone is not worth another try.
        hopeful = popcount(served) > 1 || pending == ~0u;
      } else {
        budget = 32 * min(looked, 1u << 20);
        guess = reach * margin * margin * margin;
      }
      pending &= ~served;
      farthest = fmax(farthest, reach);
      together = !together;
    }
    guess = farthest * margin;
  }
}
