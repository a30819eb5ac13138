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
  private static final int BATCH = 64;

  private final int[] edges;
  private final int degree;
  private final long[] reached;
  private final BitSet needed;
  private final int[] batch;
  private final int[] queue;
  private int head;
  private int tail;

  private Reachability(int[] edges, int degree) {
    this.edges = edges;
    this.degree = degree;
    queue = new int[edges.length / degree];
    reached = new long[Sizes.ceilDiv(queue.length, Long.SIZE)];
    needed = new BitSet(edges.length);
    batch = new int[BATCH * degree];
  }

  /** Changes the edges in place. */
  static void ensure(int[] edges, int degree, int[] entries, NeighbourLists lists) {
    Reachability search = new Reachability(edges, degree);
    IntStream.of(entries).forEach(search::reach);
    search.run();
    for (int point = 0; point < lists.size(); point++) {
      if (search.isReached(point)) {
        continue;
      }
      int slot = search.slotFor(point, lists);
      edges[slot] = point;
      search.needed.set(slot);
      search.reach(point);
      search.run();
    }
  }

  /**
   * Returns whether every point is reached in one way only: as a node, or as the next copy of one
   * other point.
   */
  static boolean reachesEachOnce(GraphLayout graph) {
    Reachability search = new Reachability(graph.edges(), graph.degree());
    IntStream.of(graph.entries()).distinct().forEach(search::reach);
    search.run();
    for (int copy : graph.nextCopies()) {
      if (copy != GraphLayout.NONE) {
        if (search.isReached(copy)) {
          return false;
        }
        search.reach(copy);
      }
    }
    return search.tail == search.queue.length;
  }

  private boolean isReached(int point) {
    return (reached[point >>> 6] & 1L << point) != 0;
  }

  private void reach(int point) {
    reached[point >>> 6] |= 1L << point;
    queue[tail++] = point;
  }

  private void run() {
    while (head < tail && tail < queue.length) {
      // Copying the edges of many points first lets the misses of the cache overlap.
      int count = Math.min(BATCH, tail - head);
      for (int i = 0; i < count; i++) {
        System.arraycopy(edges, queue[head + i] * degree, batch, i * degree, degree);
      }
      for (int at = 0; at < count * degree; at++) {
        if (!isReached(batch[at])) {
          needed.set(queue[head + at / degree] * degree + at % degree);
          reach(batch[at]);
        }
      }
      head += count;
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
          isReached(neighbour) && slot >= end - Sizes.ceilDiv(degree, 4);
          slot--) {
        if (!needed.get(slot)) {
          return slot;
        }
      }
    }
    return (queue[tail - 1] + 1) * degree - 1;
  }
}
