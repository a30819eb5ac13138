package dev.nearbench.cpu.internal.kdtree;

import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Workers;
import java.util.List;
import java.util.stream.Stream;

/**
 * The presorted construction of a k-d tree: one list of the point ids for each axis, sorted along
 * it. A subtree is the same segment of every list. Splitting it along one axis partitions the other
 * lists stably, so nothing is sorted twice and each level costs O(dim n).
 */
final class AxisLists {
  /** A segment longer than this partitions its lists, and then its halves, in parallel. */
  private static final int MAX_SERIAL = 1 << 14;

  private final Workers workers;
  private final int[][] lists;
  private final SplitRule rule;

  /** Each point's place in each presorted list. Comparing ranks breaks ties as the sort did. */
  private final int[][] ranks;

  /** How a variant of the tree chooses its splits. */
  interface SplitRule {
    /** Returns the size up to which a segment is a leaf. */
    int maxLeafSize();

    /** Returns 1 if the median stays in the inner node, and 0 if it goes to the right child. */
    int pointsPerNode();

    int middle(int first, int end);

    int axis(int[][] lists, int first, int end, int depth);
  }

  private AxisLists(Workers workers, int[][] lists, SplitRule rule) {
    this.workers = workers;
    this.lists = lists;
    this.rule = rule;
    ranks = Stream.of(lists).map(list -> RowOrder.inverse(workers, list)).toArray(int[][]::new);
  }

  /** Splits presorted lists all the way, which leaves the first in the order of the tree. */
  static void partition(Workers workers, int[][] lists, SplitRule rule) {
    new AxisLists(workers, lists, rule).splitParallel(0, lists[0].length, 0);
  }

  private void splitParallel(int first, int end, int depth) {
    if (end - first <= MAX_SERIAL || workers.threads() == 1) {
      split(first, end, depth, new int[(end - first) / 2 + 1]);
      return;
    }
    int middle = rule.middle(first, end);
    int axis = rule.axis(lists, first, end, depth);
    workers.forBlocks(
        lists.length,
        1,
        (list, unused) -> partitionList(list, axis, first, middle, end, new int[end - middle + 1]));
    workers.forEach(
        List.<Runnable>of(
            () -> splitParallel(first, middle, depth + 1),
            () -> splitParallel(middle + rule.pointsPerNode(), end, depth + 1)),
        Runnable::run);
  }

  private void split(int first, int end, int depth, int[] spare) {
    if (end - first > rule.maxLeafSize()) {
      int middle = rule.middle(first, end);
      int axis = rule.axis(lists, first, end, depth);
      for (int list = 0; list < lists.length; list++) {
        partitionList(list, axis, first, middle, end, spare);
      }
      split(first, middle, depth + 1, spare);
      split(middle + rule.pointsPerNode(), end, depth + 1, spare);
    }
  }

  /**
   * Partitions one list around the median of the split axis. Each point is written to both sides
   * and only one side advances, so that no branch is mispredicted.
   */
  private void partitionList(int which, int axis, int first, int middle, int end, int[] spare) {
    if (which == axis) {
      return;
    }
    int[] list = lists[which];
    int[] rank = ranks[axis];
    int median = lists[axis][middle];
    int firstRight = rank[median];
    int lastNotRight = firstRight - 1 + rule.pointsPerNode();
    int left = first;
    int right = 0;
    for (int place = first; place < end; place++) {
      int point = list[place];
      list[left] = point;
      spare[right] = point;
      left += (rank[point] - firstRight) >>> 31;
      right += (lastNotRight - rank[point]) >>> 31;
    }
    list[middle] = median;
    System.arraycopy(spare, 0, list, end - right, right);
  }
}
