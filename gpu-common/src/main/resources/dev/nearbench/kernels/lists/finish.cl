// Finds each query's exact neighbours in its lists, from the summaries of lists/summary.h. Only
// points whose lower bound reaches the k-th score are read, and hard data costs only time.
#include "lists/best.h"
#include "lists/probes.h"

// The summaries that a thread tests at a time.
#define READS 8
#define QUEUE_SIZE (THREADS * READS + THREADS)
#define MAX_BOUND 0x7fffffff
#define MAX_FINITE_BOUND 0x7f7fffff

// Strands, by the numbers of their summaries, of which the first place or all the others are to be
// scored.
typedef struct {
  u32 firsts[QUEUE_SIZE];
  u32 others[QUEUE_SIZE];
  u32 first_count, other_count;
  // The least bound that a sweep has passed over, made unsigned.
  u32 least_skipped;
} Queues;

// Guesses a bound that a few more than k summaries are within: one of the least among the minima
// of disjoint sets of them. All threads take part, and it synchronises.
DEVICE int guess_bound(GLOBAL const i64* summaries, u32 count, u32 k, IN_LOCAL i64* minima) {
  u32 sets = min((2 * k + 2 * THREADS) / THREADS, (u32)ITEMS) * THREADS;
  for (u32 set = thread_id(); set < sets; set += THREADS) {
    int least = MAX_BOUND;
    for (u32 first = set; first < count; first += READS * sets) {
      UNROLL for (u32 i = 0; i < READS; i++) {
        least = min(
            least, first + i * sets < count ? first_bound(summaries[first + i * sets]) : MAX_BOUND);
      }
    }
    minima[set] = least;
  }
  group_barrier();
  sort_pending(minima, sets);
  // Hidden copies and padding have infinite bounds, which no guess should take in.
  int guess = min((int)minima[min(k + k / 8, sets - 1)], MAX_FINITE_BOUND);
  group_barrier();
  return guess;
}

// Queues the bounds above `low` and up to `high` among the summaries from `first` on, and returns
// the least of this thread's that are above `high`.
DEVICE int queue_bounds(GLOBAL const i64* summaries, u32 first, u32 count, i64 low, int high,
                        IN_LOCAL Queues* queues) {
  i64 own[READS];
  UNROLL for (u32 i = 0; i < READS; i++) {
    own[i] = summaries[min(first + i * THREADS + thread_id(), count - 1)];
  }
  int skipped = MAX_BOUND;
  UNROLL for (u32 i = 0; i < READS; i++) {
    u32 number = first + i * THREADS + thread_id();
    int bound = first_bound(own[i]);
    int others = others_bound(own[i]);
    if (number < count && bound <= high && bound > low) {
      queues->firsts[atomic_add_local(&queues->first_count, 1)] = number;
    }
    if (number < count && others <= high && others > low) {
      queues->others[atomic_add_local(&queues->other_count, 1)] = number;
    }
    skipped =
        min(skipped, min(bound > high ? bound : MAX_BOUND, others > high ? others : MAX_BOUND));
  }
  return skipped;
}

// Returns the id at a place in the strand of a summary, or NO_ROW past the end of its list.
DEVICE u32 id_at(u32 number, u32 place, GLOBAL const u32* probed, GLOBAL const u32* first_blocks,
                 u32 probes, GLOBAL const u32* starts, u32 block_tiles, GLOBAL const u32* ids) {
  u32 block = number / STRANDS;
  u32 probe = 0;
  for (u32 end = probes; end - probe > 1;) {
    u32 middle = (probe + end) / 2;
    bool before = block < first_blocks[middle];
    end = before ? middle : end;
    probe = before ? probe : middle;
  }
  u32 position = starts[probed[probe]] + (block - first_blocks[probe]) * block_tiles * LIST_TILE +
                 strand_position(number % STRANDS, place);
  return position < starts[probed[probe] + 1] ? ids[position] : NO_ROW;
}

// One group a query: with `listed`, the query that `chosen` gives after its first word. The first
// sweep scores what is within the guess. A second is needed only if the k-th score then reaches a
// bound that the first passed over. A query that would take more than `max_steps`, of a row for
// each thread, is appended instead to `unanswered`, whose first word counts them.
KERNEL finish(PROBE_PARAMETERS, GLOBAL const i64* all_summaries, GLOBAL const float* queries,
              u32 first_query, GLOBAL const float* points, GLOBAL const u32* ids, u32 dim, u32 k,
              GLOBAL i64* lists, u32 listed, GLOBAL const u32* chosen, u32 max_steps,
              GLOBAL u32* unanswered) {
  LOCAL BestScratch scratch[1];
  LOCAL Queues queues[1];
  u32 query = listed ? chosen[1 + group_id()] : group_id();
  GLOBAL const i64* summaries = all_summaries + (u64)query * block_pitch * STRANDS;
  u32 count = FIRST_BLOCKS_OF(query)[probes] * STRANDS;
  GLOBAL i64* best = lists + (u64)(first_query + query) * k;
  if (thread_id() == 0) {
    queues->first_count = queues->other_count = 0;
    queues->least_skipped = ~0u;
  }
  best_start(best, k, scratch);
  int guess = guess_bound(summaries, count, k, scratch->pending);
  int high = guess;
  int skipped = MAX_BOUND;
  u32 all_steps = 0;
  u32 rounds = (count + THREADS * READS - 1) / (THREADS * READS);
  for (u32 round = 0, end = rounds; round < end; round++) {
    bool second = round >= rounds;
    bool last = round + 1 == end;
    skipped =
        min(skipped, queue_bounds(summaries, (second ? round - rounds : round) * THREADS * READS,
                                  count, second ? (i64)guess : -((i64)1 << 32), high, queues));
    if (last) {
      atomic_min_local(&queues->least_skipped, (u32)skipped ^ 0x80000000u);
    }
    group_barrier();
    u32 firsts = queues->first_count;
    u32 others = queues->other_count;
    int least_skipped = (int)(queues->least_skipped ^ 0x80000000u);
    bool drains = last || max(firsts, others) > THREADS;
    group_barrier();
    if (drains && thread_id() == 0) {
      queues->first_count = queues->other_count = 0;
    }
    u32 first_steps = (firsts + THREADS - 1) / THREADS;
    u32 steps = drains ? first_steps + others * block_tiles : 0;
    all_steps += steps;
    steps = all_steps > max_steps ? 0 : steps;
    for (u32 step = 0; step < steps; step++) {
      bool is_first = step < first_steps;
      u32 slot = is_first ? step * THREADS + thread_id() : (step - first_steps) / block_tiles;
      u32 id = NO_ROW;
      if (!is_first || slot < firsts) {
        u32 number = is_first ? queues->firsts[slot] : queues->others[slot];
        u32 own_first = first_place(summaries[number]);
        u32 place =
            is_first ? own_first : (step - first_steps) % block_tiles * TILE_PLACES + thread_id();
        if (is_first || place != own_first) {
          id = id_at(number, place, PROBED_BY(query), FIRST_BLOCKS_OF(query), probes, starts,
                     block_tiles, ids);
        }
      }
      best_offer(queries + (u64)(first_query + query) * dim, points, id, dim, 0.0f,
                 step + 1 == steps, best, k, scratch);
    }
    group_barrier();
    int limit = (int)(best[k - 1] >> 32);
    end = last && !second && least_skipped <= limit ? 2 * rounds : end;
    end = all_steps > max_steps ? 0 : end;
    high = round + 1 >= rounds ? limit : high;
  }
  if (all_steps > max_steps && thread_id() == 0) {
    unanswered[1 + atomic_add_global(unanswered, 1)] = first_query + query;
  }
}
