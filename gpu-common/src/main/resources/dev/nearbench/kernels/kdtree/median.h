// The published k-d tree has a distinct point at each node: the median of its segment, along the
// axes in turn. A node is numbered by its place in the final order.
#define NO_NODE (~0u)

typedef struct {
  u32 parent, lower, upper;
  // The run of rows that are this point.
  u32 first, count;
  float plane;
} Median;

// Places from `first` to `end` of the order, of which `middle` becomes their root.
typedef struct {
  u32 first, middle, end;
} Segment;

DEVICE Segment halve(u32 first, u32 end) {
  Segment segment = {first, first + (end - first) / 2, end};
  return segment;
}

// Returns the half that holds a place. A node is a segment of its own from then on.
DEVICE Segment half_with(Segment segment, u32 place) {
  return place < segment.middle   ? halve(segment.first, segment.middle)
         : place > segment.middle ? halve(segment.middle + 1, segment.end)
                                  : halve(place, place + 1);
}
