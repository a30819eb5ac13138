// Groups a batch's pairs by list, with a counting sort, and cuts each list's product into tasks.
// Atomics decide the order of the lists and of their pairs, on which no result depends.
#include "lists/summary.h"

// One thread a query. Fills its row of `first_blocks`, as lists/probes.h describes it, and counts
// each list's pairs. It takes `wanted` lists, and more until they hold k points of the whole index,
// whose lists begin at `whole_starts`.
KERNEL count_pairs(GLOBAL const u32* probed, u32 probes, u32 wanted, u32 k, u32 queries,
                   GLOBAL const u32* starts, GLOBAL const u32* whole_starts, u32 block_tiles,
                   GLOBAL u32* first_blocks, GLOBAL u32* pair_counts) {
  if (global_id() >= queries) {
    return;
  }
  GLOBAL u32* row = first_blocks + global_id() * (probes + 1);
  u32 block_size = block_tiles * LIST_TILE;
  u32 blocks = 0;
  u32 points = 0;
  for (u32 first = 0; first < probes; first += 8) {
    // Loading eight at once overlaps their latencies.
    u32 lists[8];
    u32 sizes[8];
    u32 whole_sizes[8];
    UNROLL for (u32 i = 0; i < 8; i++) {
      lists[i] = probed[global_id() * probes + min(first + i, probes - 1)];
    }
    UNROLL for (u32 i = 0; i < 8; i++) {
      sizes[i] = starts[lists[i] + 1] - starts[lists[i]];
      whole_sizes[i] = whole_starts[lists[i] + 1] - whole_starts[lists[i]];
    }
    UNROLL for (u32 i = 0; i < 8; i++) {
      if (first + i < probes) {
        row[first + i] = blocks;
        if (sizes[i] > 0 && (first + i < wanted || points < k)) {
          atomic_add_global(pair_counts + lists[i], 1);
          blocks += (sizes[i] + block_size - 1) / block_size;
        }
        points += whole_sizes[i];
      }
    }
  }
  row[probes] = blocks;
}

// Pairs vary fastest, so that groups running together find the points in the cache.
DEVICE Task nth_task(u32 number, u32 first_pair, u32 pairs, u32 task_pairs, u32 first, u32 end,
                     u32 task_tiles, u32 block_tiles) {
  u32 pair_tiles = (pairs + task_pairs - 1) / task_pairs;
  u32 skipped_pairs = number % pair_tiles * task_pairs;
  u32 skipped_tiles = number / pair_tiles * task_tiles;
  u32 start = first + skipped_tiles * LIST_TILE;
  Task task = {first_pair + skipped_pairs, min(task_pairs, pairs - skipped_pairs), start,
               min(end, start + task_tiles * LIST_TILE), skipped_tiles / block_tiles};
  return task;
}

// One thread a list. Writes its tasks, and replaces its count with the place of its first pair.
KERNEL plan_lists(GLOBAL const u32* starts, u32 lists, u32 task_pairs, u32 task_tiles,
                  u32 block_tiles, GLOBAL u32* pair_counts, GLOBAL u32* totals,
                  GLOBAL Task* tasks) {
  u32 list = (u32)global_id();
  u32 pairs = list < lists ? pair_counts[list] : 0;
  if (pairs == 0) {
    return;
  }
  u32 first = starts[list];
  u32 end = starts[list + 1];
  u32 count =
      (pairs + task_pairs - 1) / task_pairs * ((end - first - 1) / (task_tiles * LIST_TILE) + 1);
  u32 first_pair = atomic_add_global(totals + TOTAL_PAIRS, pairs);
  u32 first_task = atomic_add_global(totals + TOTAL_TASKS, count);
  pair_counts[list] = first_pair;
  for (u32 number = 0; number < count; number++) {
    tasks[first_task + number] =
        nth_task(number, first_pair, pairs, task_pairs, first, end, task_tiles, block_tiles);
  }
}

// One thread for each probe of each query.
KERNEL place_pairs(GLOBAL const u32* probed, GLOBAL const u32* first_blocks, u32 probes, u32 count,
                   GLOBAL u32* next_places, GLOBAL u32* pairs) {
  u32 pair = (u32)global_id();
  if (pair < count &&
      first_blocks[pair + pair / probes] != first_blocks[pair + pair / probes + 1]) {
    pairs[atomic_add_global(next_places + probed[pair], 1)] = pair;
  }
}

// Does all of that for one list of `size` points that every query probes. One thread for each query
// or task, whichever are more.
KERNEL plan_one_list(u32 queries, u32 size, u32 task_count, u32 task_pairs, u32 task_tiles,
                     u32 block_tiles, GLOBAL u32* pairs, GLOBAL u32* totals, GLOBAL Task* tasks) {
  u32 number = (u32)global_id();
  if (number < queries) {
    pairs[number] = number;
  }
  if (number < task_count) {
    tasks[number] = nth_task(number, 0, queries, task_pairs, 0, size, task_tiles, block_tiles);
  }
  if (number == 0) {
    totals[TOTAL_PAIRS] = queries;
    totals[TOTAL_TASKS] = task_count;
  }
}

// Puts the points of one list in shuffled order, so that neighbours seldom share a strand.
KERNEL shuffle_ids(u32 count, u32 stride, GLOBAL u32* ids) {
  if (global_id() < count) {
    ids[global_id()] = shuffled_id((u32)global_id(), stride, count);
  }
}

KERNEL ids_of_keys(GLOBAL const i64* keys, u32 count, GLOBAL u32* ids) {
  if (global_id() < count) {
    ids[global_id()] = (u32)keys[global_id()];
  }
}
