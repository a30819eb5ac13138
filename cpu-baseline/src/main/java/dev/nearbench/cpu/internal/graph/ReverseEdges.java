package dev.nearbench.cpu.internal.graph;

import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;

/**
 * Gives up to half of each point's slots to edges that lead back to the points which have an edge
 * to it.
 */
final class ReverseEdges {
  private final int[] forward;
  private final int degree;

  /** For each point, the sources of its best incoming edges: by their slots, and then their ids. */
  private final int[] sources;

  private final byte[] slots;
  private final short[] counts;

  private ReverseEdges(int[] forward, int degree) {
    this.forward = forward;
    this.degree = degree;
    counts = new short[forward.length / degree];
    sources = new int[counts.length * degree];
    slots = new byte[sources.length];
  }

  /** Changes the edges in place. Each point has its best first. */
  static void add(Workers workers, int[] edges, int degree) {
    ReverseEdges reverse = new ReverseEdges(edges, degree);
    int size = reverse.counts.length;
    // Each thread reads all the edges, and keeps those to its own points.
    workers.forBlocks(size, Sizes.ceilDiv(size, workers.threads()), reverse::collect);
    workers.forRanges(size, (long) degree * degree, reverse::merge);
  }

  private void collect(int firstTarget, int endTarget) {
    for (int source = 0; source < counts.length; source++) {
      for (int slot = 0; slot < degree; slot++) {
        int target = forward[source * degree + slot];
        if (Integer.compareUnsigned(target - firstTarget, endTarget - firstTarget) < 0) {
          insert(target, source, slot);
        }
      }
    }
  }

  private void insert(int target, int source, int slot) {
    int start = target * degree;
    int at = start + counts[target];
    if (counts[target] < degree) {
      counts[target]++;
    } else if (slots[--at] <= slot) {
      return;
    }
    for (; at > start && slots[at - 1] > slot; at--) {
      slots[at] = slots[at - 1];
      sources[at] = sources[at - 1];
    }
    slots[at] = (byte) slot;
    sources[at] = source;
  }

  /**
   * A point keeps the better half of its own edges, then takes reverse ones, and then more of its
   * own.
   */
  private void merge(int first, int end) {
    int[] own = new int[degree];
    for (int point = first; point < end; point++) {
      int start = point * degree;
      System.arraycopy(forward, start, own, 0, degree);
      int kept = (degree + 1) / 2;
      int filled = start + kept;
      for (int i = 0; i < counts[point] && filled < start + degree; i++) {
        filled = append(start, filled, sources[point * degree + i]);
      }
      for (int slot = kept; filled < start + degree; slot++) {
        filled = append(start, filled, own[slot]);
      }
    }
  }

  /**
   * Adds a target to the edges from {@code start} to {@code end} unless they have it, and returns
   * their new end.
   */
  private int append(int start, int end, int target) {
    for (int at = start; at < end; at++) {
      if (forward[at] == target) {
        return end;
      }
    }
    forward[end] = target;
    return end + 1;
  }
}
