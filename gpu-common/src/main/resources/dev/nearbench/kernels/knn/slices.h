// The operands of the tensor-core kernels, and the division of a dense product among groups.

// An operand is a sequence of tiles of TILE rows. A tile is a sequence of slices, each with DEPTH
// half-precision coordinates of all its rows, so one contiguous copy fetches a slice. knn/pack.h
// has a diagram.
#define TILE 128
#define DEPTH 32
#define SLICE_BYTES (TILE * DEPTH * 2)
// A column is eight coordinates, or 16 bytes, of every row of a tile.
#define COLUMN_BYTES (TILE * 16)

#ifdef CLUSTER_SIZE
// A group holds one block of queries and walks a run of point tiles, in which it lists only the
// positions from `first` to `end`.
typedef struct {
  u32 query_block;
  u32 first_tile, end_tile;
  u32 first, end;
} GroupWork;

// Returns this group's work. Query blocks vary fastest, so that groups running together find the
// points in the cache. The groups of a cluster have the same queries and must take equally many
// steps, so their tiles may overlap; `first` then keeps a position from being listed twice.
DEVICE GroupWork group_work(u32 query_blocks, u32 first, u32 end, u32 tiles_per_group) {
  u32 cluster = group_id() / CLUSTER_SIZE;
  u32 cluster_first = first / TILE + cluster / query_blocks * CLUSTER_SIZE * tiles_per_group;
  u32 cluster_tiles = min(CLUSTER_SIZE * tiles_per_group, (end + TILE - 1) / TILE - cluster_first);
  u32 tiles = (cluster_tiles + CLUSTER_SIZE - 1) / CLUSTER_SIZE;
  u32 skipped = group_id() % CLUSTER_SIZE * tiles;
  u32 first_tile = cluster_first + min(skipped, cluster_tiles - tiles);
  GroupWork work = {cluster % query_blocks, first_tile, first_tile + tiles,
                    max(first, (cluster_first + skipped) * TILE), end};
  return work;
}
#endif
