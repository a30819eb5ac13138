// kNN for queries that are dense among the data, by packet traversal. A group is one warp, and a
// packet is 32 consecutive queries of `order`, one for each lane. A lane holds its own query's k
// best keys, and writes them. The group takes `packets_per_group` packets in turn.
//
// A packet prunes well only if it starts with tight limits, so it guesses its k-th scores from the
// packet before, times `margin`. A query that finds k points within the guess has its exact answer.
// Until no query is pending, two kinds of descent alternate:
//
//   packet descent                                  solo descent
//   all pending queries,     -- some pending -->    one query, the leader, with no limit;
//   limited by the guess     <-- a new guess --     it always gets its answer
//
// A group starts with a solo descent, and falls back to solo descents when guesses stop helping.
#define WALK_THREADS 1
#include "spatial/packet.h"

// Fewer pending queries than this gain nothing from a packet descent.
#define MIN_PACKET_QUERIES 3

KERNEL find_nearest(u32 first_group, INDEX_PARAMETERS, GLOBAL const float* queries, u32 dim,
                    float p, GLOBAL const u32* order, u32 count, u32 k, GLOBAL u64* lists,
                    u32 packets_per_group, float margin) {
  LOCAL Packet packet[1];
  u32 group = first_group + group_id();
  Index index = INDEX;
  float guess = 0.0f;
  // The node visits of 32 solo descents, at which a packet gives up; 0 until there has been one.
  u32 visit_budget = 0;
  u32 end = (u32)min((u64)count, (group + (u64)1) * packets_per_group * 32);
  for (u32 first = group * packets_per_group * 32; first < end; first += 32) {
    u32 query = order[min(first + thread_id(), end - 1)];
    u32 pending = ~0u >> (32 - min(32u, end - first));
    bool as_packet = visit_budget > 0;
    bool guess_helps = true;
    float farthest = 0.0f;
    while (pending != 0) {
      as_packet = as_packet && guess_helps && popcount(pending) >= MIN_PACKET_QUERIES;
      // The leader is the first pending query from lane 16 on, the packet's middle, or else the
      // first.
      u32 leader_lane = lowest_bit(pending >> 16 != 0 ? pending >> 16 << 16 : pending);
      bool active = (as_packet ? pending : 1u << leader_lane) >> thread_id() & 1;
      QueryBox leader = load_query_box(queries, order[first + leader_lane], dim, p);
      QueryBox own = load_query_box(queries, active ? query : order[first + leader_lane], dim, p);
      u64 limit = as_packet ? min(make_key(guess, NO_ID), FAR_KEY) : FAR_KEY;
      Best best;
      best_start(&best, k, active ? limit : 0, packet->best);
      u32 max_visits = as_packet ? visit_budget : ~0u;
      u32 visited = descend(index, &own, &leader, &best, !as_packet, max_visits, packet);

      bool answered = active && visited < max_visits && best_limit(&best) < limit;
      float reach = warp_max(answered ? key_score(best_limit(&best)) : 0.0f, packet->scratch);
      u32 answered_lanes = warp_ballot(answered, packet->scratch);
      if (answered) {
        best_write(&best, k, lists + (u64)query * k);
      }
      if (as_packet) {
        // Stop guessing if a retry within this packet answered at most one query.
        guess_helps = popcount(answered_lanes) > 1 || pending == ~0u;
      } else {
        visit_budget = 32 * min(visited, 1u << 20);
        // One query's k-th score says less than the greatest of 32.
        guess = reach * margin * (1.0f + 1.8f / dim);
      }
      pending &= ~answered_lanes;
      farthest = fmax(farthest, reach);
      as_packet = !as_packet;
    }
    guess = farthest * margin;
  }
}
