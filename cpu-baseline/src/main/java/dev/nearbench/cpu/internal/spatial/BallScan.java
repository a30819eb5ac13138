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
  private final Rows rows;
  private final long limit;
  private final Probe[] probes;
  private final float[] scores = new float[CAPACITY + Lanes.RUN];
  private final int[] ids = new int[CAPACITY];
  private int filled;

  /**
   * May deal with a subtree's rows, given a bound on their scores and whether they are equal
   * points, in place of the scan.
   */
  @FunctionalInterface
  public interface Shortcut {
    boolean took(int first, int end, float farthest, boolean equal);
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
    probes =
        Stream.generate(() -> new Probe(Metric.L2, rows.dim, false))
            .limit(tree.height())
            .toArray(Probe[]::new);
  }

  public void around(Rows from, int row, Shortcut shortcut, Sink sink) {
    for (Probe probe : probes) {
      probe.load(from, row);
    }
    filled = 0;
    open(probes.length - 1, 0, shortcut, sink);
    if (filled > 0) {
      sink.take(scores, ids, filled);
    }
  }

  private void open(int level, int family, Shortcut shortcut, Sink sink) {
    Rows nodes = tree.nodes(level);
    Probe probe = probes[level];
    long span = (long) Lanes.RUN << (4 * level);
    int near = probe.within(nodes, family, Math.min(nodes.count(), family + Lanes.RUN), limit);
    for (; near != 0; near &= near - 1) {
      int lane = Integer.numberOfTrailingZeros(near);
      int node = family + lane;
      int first = (int) (node * span);
      int end = (int) Math.min(rows.count(), first + span);
      if (level == 0) {
        score(first, end, sink);
        continue;
      }
      float farthest = probe.farthest(nodes, node);
      if (shortcut.took(first, end, farthest, nodes.isPoint(node))) {
        continue;
      }
      if (level == 1 && farthest <= ScoredId.score(limit)) {
        score(first, end, sink);
      } else {
        open(level - 1, node * Lanes.RUN, shortcut, sink);
      }
    }
  }

  private void score(int first, int end, Sink sink) {
    if (filled + end - first > CAPACITY) {
      sink.take(scores, ids, filled);
      filled = 0;
    }
    Lanes.Best.LANES.squares(probes[0].low, rows, first, end, scores, filled);
    System.arraycopy(rows.ids, first, ids, filled, end - first);
    filled += end - first;
  }
}
