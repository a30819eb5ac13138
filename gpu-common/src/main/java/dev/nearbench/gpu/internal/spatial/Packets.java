package dev.nearbench.gpu.internal.spatial;

/**
 * The searches that gain from descending a tree in packets of neighbouring queries. The queries
 * must be dense among the points, or a packet's members would share few nodes.
 */
public record Packets(int leastQueries, int leastK) {
  static final Packets NEVER = new Packets(Integer.MAX_VALUE, Integer.MAX_VALUE);

  /** Fewer queries are not put in order. */
  private static final int MIN_QUERIES = Orders.MIN_SORTED;

  /** A lone walk is cheap in a k-d tree, the more so in the plane and for few neighbours. */
  public static Packets inKdTree(int points, int dim) {
    return new Packets(Math.max(MIN_QUERIES, points / 3), dim <= 2 ? 17 : 5);
  }

  /** A packet tests a node's children with a thread for each. */
  public static Packets inRTree(int points, int capacity) {
    return capacity > WalkPrograms.WARP
        ? NEVER
        : new Packets(Math.max(MIN_QUERIES, points / 32), 1);
  }

  boolean suit(int queries, int k) {
    return queries >= leastQueries && k >= leastK && k <= WalkPrograms.MAX_PACKET_KEYS;
  }
}
