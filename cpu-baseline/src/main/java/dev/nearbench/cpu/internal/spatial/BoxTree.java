package dev.nearbench.cpu.internal.spatial;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.internal.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * A bounding-volume hierarchy, which holds both the tuned k-d tree and the R-tree. Each node is the
 * bounding box of up to {@code capacity} consecutive entries of the level below, so siblings are
 * scored together by {@link LeafScorer}.
 *
 * <p>A node's id is the smallest id in its subtree. Its {@code ScoredId} is then a lower bound on
 * the keys inside, so a search prunes ties as it does distant points, and equal points cost no more
 * than distinct ones.
 */
public final class BoxTree implements Walk.Index {
  /** From this many rows on, a count tests whether a node lies wholly inside the ball. */
  private static final int MIN_BULK_COUNT = 64;

  private final ColumnarRows rows;
  private final int capacity;

  /** The leaves first. The last level has at most {@code capacity} nodes. */
  private final Level[] levels;

  /** A level's nodes, with each one's first child and the number of rows in its subtree. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Level(ColumnarRows nodes, int[] firstChildren, int[] sizes) {}

  /**
   * Builds the levels bottom-up over rows that are in their final order.
   *
   * @param arrangement returns the order in which to store a level's nodes
   */
  public BoxTree(
      Workers workers, ColumnarRows rows, int capacity, Function<ColumnarRows, int[]> arrangement) {
    this.rows = rows;
    this.capacity = capacity;
    List<Level> built = new ArrayList<>();
    ColumnarRows below = rows;
    IntUnaryOperator size = row -> 1;
    do {
      int[] order = RowOrder.identity(workers, ceilDiv(below.count(), capacity));
      Level level = enclose(workers, below, size, order);
      int[] arranged = arrangement.apply(level.nodes());
      level = Arrays.equals(arranged, order) ? level : enclose(workers, below, size, arranged);
      built.add(level);
      below = level.nodes();
      int[] sizes = level.sizes();
      size = node -> sizes[node];
    } while (below.count() > capacity);
    levels = built.toArray(Level[]::new);
  }

  @Override
  public ColumnarRows rows() {
    return rows;
  }

  @Override
  public Walk walk(QueryBox query) {
    return new NearestFirst(query);
  }

  int height() {
    return levels.length;
  }

  /** Returns a level's nodes. The leaves are level 0. */
  ColumnarRows nodes(int level) {
    return levels[level].nodes();
  }

  /** Builds a level. Node i encloses group {@code groups[i]} of {@code capacity} entries below. */
  private Level enclose(Workers workers, ColumnarRows below, IntUnaryOperator size, int[] groups) {
    int count = groups.length;
    Level level =
        new Level(
            new ColumnarRows(new int[count], rows.dim, 2 * rows.dim),
            new int[count],
            new int[count]);
    workers.forRanges(
        count,
        (long) capacity * rows.dim,
        (firstNode, endNode) -> {
          for (int node = firstNode; node < endNode; node++) {
            int first = groups[node] * capacity;
            int end = first + Math.min(capacity, below.count() - first);
            level.nodes().enclose(node, below, first, end);
            level.firstChildren()[node] = first;
            for (int child = first; child < end; child++) {
              level.sizes()[node] += size.applyAsInt(child);
            }
          }
        });
    return level;
  }

  /** A depth-first walk. It keeps each level's unvisited siblings, and enters the nearest first. */
  private final class NearestFirst extends Walk {
    private final long[] keys = new long[levels.length * capacity];
    private final int[] nodes = new int[keys.length];
    private final int[] pending = new int[levels.length];
    private int level;
    private boolean atStart;

    /** Whether to add up nodes that lie wholly within the limit, in place of entering them. */
    private boolean counting;

    private int counted;

    NearestFirst(QueryBox query) {
      super(query, BoxTree.this.rows);
    }

    @Override
    protected void start() {
      atStart = true;
    }

    @Override
    protected boolean next(long limit) {
      if (atStart) {
        atStart = false;
        open(levels.length - 1, 0, limit);
      }
      while (level < levels.length) {
        int node = takeNearest(limit);
        if (node < 0) {
          level++;
        } else if (counting && isCovered(node, limit)) {
          counted += levels[level].sizes()[node];
        } else if (level > 0) {
          open(level - 1, levels[level].firstChildren()[node], limit);
        } else {
          first = levels[0].firstChildren()[node];
          end = first + Math.min(capacity, rows.count() - first);
          return true;
        }
      }
      return false;
    }

    @Override
    protected int count(long limit) {
      counting = true;
      counted = 0;
      int inLeaves = super.count(limit);
      counting = false;
      return inLeaves + counted;
    }

    private boolean isCovered(int node, long limit) {
      return levels[level].sizes()[node] >= MIN_BULK_COUNT
          && query.covers(levels[level].nodes(), node, limit);
    }

    private void open(int opened, int firstSibling, long limit) {
      ColumnarRows boxes = levels[opened].nodes();
      int last = firstSibling + Math.min(capacity, boxes.count() - firstSibling);
      int at = opened * capacity;
      for (int group = firstSibling; group < last; group += LeafScorer.GROUP) {
        for (int mask = query.within(boxes, group, last, limit); mask != 0; mask &= mask - 1) {
          int lane = Integer.numberOfTrailingZeros(mask);
          keys[at] = query.key(boxes, group, lane);
          nodes[at] = group + lane;
          at += (boxes.ids[group + lane] - query.idBound) >>> 31;
        }
      }
      level = opened;
      pending[opened] = at - opened * capacity;
    }

    /** Removes and returns the level's nearest pending node, or -1 if none is below the limit. */
    private int takeNearest(long limit) {
      int base = level * capacity;
      int last = base + pending[level] - 1;
      int nearest = -1;
      long minKey = limit;
      for (int at = base; at <= last; at++) {
        // A branch-free minimum. Keys are not negative, so their difference cannot overflow.
        long gain = keys[at] - minKey;
        minKey += gain & (gain >> 63);
        nearest += (at - nearest) & (int) (gain >> 63);
      }
      if (nearest < 0) {
        return -1;
      }
      int node = nodes[nearest];
      keys[nearest] = keys[last];
      nodes[nearest] = nodes[last];
      pending[level]--;
      return node;
    }
  }
}
