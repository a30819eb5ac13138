package dev.nearbench.internal.graph;

import dev.nearbench.internal.Sizes;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Makes every point reachable from the entries. A breadth-first search marks the edges by which it
 * first reaches a point. A point that it misses takes an unmarked slot of a point that it reached,
 * and the search goes on from there.
 */
final class Reachability {
  private final int[] edges;
  private final int degree;
  private final BitSet reached = new BitSet();
  private final BitSet needed = new BitSet();
  private final int[] queue;
  private int head;
  private int tail;

  private Reachability(int[] edges, int degree) {
    this.edges = edges;
    this.degree = degree;
    queue = new int[edges.length / degree];
  }

  /** Changes the edges in place. */
  static void ensure(int[] edges, int degree, int[] entries, NeighbourLists lists) {
    Reachability search = new Reachability(edges, degree);
    IntStream.of(entries).forEach(search::reach);
    search.run();
    for (int point = search.reached.nextClearBit(0);
        point < lists.size();
        point = search.reached.nextClearBit(point)) {
      int slot = search.slotFor(point, lists);
      edges[slot] = point;
      search.needed.set(slot);
      search.reach(point);
      search.run();
    }
  }

  private void reach(int point) {
    reached.set(point);
    queue[tail++] = point;
  }

  private void run() {
    for (; head < tail && tail < queue.length; head++) {
      for (int slot = queue[head] * degree, end = slot + degree; slot < end; slot++) {
        if (!reached.get(edges[slot])) {
          needed.set(slot);
          reach(edges[slot]);
        }
      }
    }
  }

  /**
   * Prefers the last quarter of a near neighbour's slots. Failing that, the point that was reached
   * last needs none of its own.
   */
  private int slotFor(int point, NeighbourLists lists) {
    for (int rank = 0; rank < lists.depth(); rank++) {
      int neighbour = lists.get(point, rank);
      int end = (neighbour + 1) * degree;
      for (int slot = end - 1;
          reached.get(neighbour) && slot >= end - Sizes.ceilDiv(degree, 4);
          slot--) {
        if (!needed.get(slot)) {
          return slot;
        }
      }
    }
    return (queue[tail - 1] + 1) * degree - 1;
  }
}
