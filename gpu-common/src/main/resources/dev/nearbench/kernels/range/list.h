// A query's list among those of a chunk, which lie one after another.
typedef struct {
  u32 query, start, count;
} List;

// Returns the list that holds a place. Queries and places count from the start of the chunk.
DEVICE List list_with(u32 place, GLOBAL const u32* offsets, u32 queries) {
  u32 query = 0;
  for (u32 left = queries; left > 1; left -= left / 2) {
    query += offsets[query + left / 2] - offsets[0] <= place ? left / 2 : 0;
  }
  List list = {query, offsets[query] - offsets[0], offsets[query + 1] - offsets[query]};
  return list;
}
