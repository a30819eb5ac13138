// The lists that each query of a batch probes, and where their summaries lie.
#include "lists/summary.h"

//   probed        `probes` lists for each query, nearest first
//   first_blocks  for each query, the blocks before each of those lists, and then their total. A
//                 list that the query does not need has none
//   own_probes    1, or 0 if all queries share the first query's row of both
//   starts        the first position of each list, and then the number of positions
//   block_pitch   the blocks from one query's summaries to the next's
#define PROBE_PARAMETERS                                                                \
  GLOBAL const u32 *probed, GLOBAL const u32 *first_blocks, u32 probes, u32 own_probes, \
      GLOBAL const u32 *starts, u32 block_tiles, u32 block_pitch

#define PROBED_BY(query) (probed + (u64)(query)*own_probes * probes)
#define FIRST_BLOCKS_OF(query) (first_blocks + (u64)(query)*own_probes * (probes + 1))
