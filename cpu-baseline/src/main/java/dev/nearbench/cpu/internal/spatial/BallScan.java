package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import java.util.stream.Stream;

/**
 * One thread's L2 scores from a point to the rows of a k-d tree within a limit, and some beyond it.
 * They come in long runs, which depend on nothing but the point's coordinates.
 */
public final class BallScan {
  private static final int CAPACITY = 1024;

  private final BoxTree tree;
  private final ColumnarRows rows;
  private final long limit;
  private final QueryBox[] levelQueries;
  private final float[] scores = new float[CAPACITY + LeafScorer.GROUP];
  private final int[] ids = new int[CAPACITY];
  private int filled;

  /**
   * May deal with a subtree's rows, given a bound on their scores and whether they are equal
   * points, in place of the scan.
   */
  @FunctionalInterface
  public interface Shortcut {
    boolean handle(int first, int end, float farthest, boolean equal);
  }

  /** Takes scores, which it may overwrite, with their ids. */
  @FunctionalInterface
  public interface Sink {
    void take(float[] scores, int[] ids, int count);
  }

  /** Takes a tree whose nodes are aligned runs of 16, and the bits of the greatest score wanted. */
  public BallScan(BoxTree tree, int limit) {
    this.tree = tree;
    this.limit = ScoredId.above(Float.intBitsToFloat(limit));
    rows = tree.rows();
    // Each level keeps the scores of its open family.
    levelQueries =
        Stream.generate(() -> new QueryBox(Metric.L2, rows.dim, false))
            .limit(tree.height())
            .toArray(QueryBox[]::new);
  }

  public void scanAround(ColumnarRows from, int row, Shortcut shortcut, Sink sink) {
    for (QueryBox query : levelQueries) {
      query.load(from, row);
    }
    filled = 0;
    descend(levelQueries.length - 1, 0, shortcut, sink);
    if (filled > 0) {
      sink.take(scores, ids, filled);
    }
  }

  private void descend(int level, int firstSibling, Shortcut shortcut, Sink sink) {
    ColumnarRows nodes = tree.nodes(level);
    QueryBox query = levelQueries[level];
    long span = (long) LeafScorer.GROUP << (4 * level);
    int mask =
        query.within(
            nodes, firstSibling, Math.min(nodes.count(), firstSibling + LeafScorer.GROUP), limit);
    for (; mask != 0; mask &= mask - 1) {
      int lane = Integer.numberOfTrailingZeros(mask);
      int node = firstSibling + lane;
      int first = (int) (node * span);
      int end = (int) Math.min(rows.count(), first + span);
      if (level == 0) {
        score(first, end, sink);
        continue;
      }
      float farthest = query.farthest(nodes, node);
      if (shortcut.handle(first, end, farthest, nodes.isPoint(node))) {
        continue;
      }
      if (level == 1 && farthest <= ScoredId.score(limit)) {
        score(first, end, sink);
      } else {
        descend(level - 1, node * LeafScorer.GROUP, shortcut, sink);
      }
    }
  }

  private void score(int first, int end, Sink sink) {
    if (filled + end - first > CAPACITY) {
      sink.take(scores, ids, filled);
      filled = 0;
    }
    LeafScorer.Best.INSTANCE.squaredDistances(
        levelQueries[0].low, rows, first, end, scores, filled);
    System.arraycopy(rows.ids, first, ids, filled, end - first);
    filled += end - first;
  }
}
