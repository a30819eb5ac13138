package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import java.util.stream.Stream;

/**
 * Lists the squared L2 distances from a point to the rows of a k-d tree that are within a limit,
 * along with some beyond it. They reach the sink in long batches that depend only on the point's
 * coordinates, so equal points get equal floating-point sums. Not thread-safe.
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

  /** Lets the caller account for a whole subtree without scoring its rows. */
  @FunctionalInterface
  public interface Shortcut {
    /**
     * Returns whether the subtree's rows, from {@code first} to {@code end}, need no scan.
     *
     * @param farthest an upper bound on their scores
     * @param equal whether they are all the same point
     */
    boolean handle(int first, int end, float farthest, boolean equal);
  }

  /** Takes scores, which it may overwrite, with their ids. */
  @FunctionalInterface
  public interface Sink {
    void take(float[] scores, int[] ids, int count);
  }

  /** Takes a {@code BucketTree}'s tree, and the bits of the largest score wanted. */
  public BallScan(BoxTree tree, int limit) {
    this.tree = tree;
    this.limit = ScoredId.above(Float.intBitsToFloat(limit));
    rows = tree.rows();
    // A QueryBox holds the scores of the siblings being visited, so each level needs its own.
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
