package dev.nearbench.cpu.internal.kdtree;

import dev.nearbench.cpu.internal.spatial.Nodes;
import dev.nearbench.cpu.internal.spatial.Probe;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.cpu.internal.spatial.Rows;
import dev.nearbench.internal.spatial.TreeSteps;
import dev.nearbench.cpu.internal.spatial.Walk;
import dev.nearbench.cpu.internal.spatial.Walkable;
import dev.nearbench.cpu.internal.Workers;
import static dev.nearbench.internal.Sizes.ceilDiv;
/**
 * The tuned k-d tree. Node 1 is the root, and node i has children 2i and 2i + 1. Leaves are full
 * buckets of rows from the left, so a node's rows follow from its number.
 */
public final class BucketTree implements Walkable {
  private static final int LEAF = 16;

  /** A count tries to take nodes of this many rows whole. */
  private static final int LEAST_WHOLE = 64;

  private final Rows rows;
  private final Nodes nodes;
  private final int firstLeaf;

  public BucketTree(Workers workers, float[] points, int dim) {
    int count = points.length / dim;
    int[][] lists = new int[dim][];
    workers.phase(
        TreeSteps.PRESORT,
        () ->
            workers.forBlocks(
                dim,
                1,
                (axis, unused) -> {
                  lists[axis] = RowOrder.identity(workers, count);
                  RowOrder.byInts(workers, lists[axis], row -> RowOrder.key(points[row * dim + axis]));
                }));
    int[] order = AxisLists.partition(workers, lists, new Widest(points, dim));
    rows = Rows.gather(workers, points, dim, dim, order);
    firstLeaf = Integer.highestOneBit(2 * ceilDiv(count, LEAF) - 1);
    nodes = new Nodes(2 * firstLeaf, dim);
    for (int level = firstLeaf; level > 0; level /= 2) {
      int firstNode = level;
      workers.forRanges(
          level, 2L * LEAF * dim, (first, end) -> enclose(firstNode + first, firstNode + end));
    }
  }

  @Override
  public Rows rows() {
    return rows;
  }

  @Override
  public Walk walk(Probe probe) {
    return new TrailWalk(probe);
  }

  private void enclose(int first, int end) {
    for (int node = first; node < end; node++) {
      if (node >= firstLeaf) {
        nodes.enclose(node, rows, row(node - firstLeaf), row(node - firstLeaf + 1));
      } else {
        nodes.enclose(node, nodes, 2 * node, 2 * node + 2);
      }
    }
  }

  /** Returns the first row of a leaf, counted from 0. */
  private int row(int leaf) {
    return (int) Math.min(rows.count(), (long) leaf * LEAF);
  }

  /** Splits the widest axis, after a power of two of points. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Widest(float[] points, int dim) implements AxisLists.Rule {
    @Override
    public int leaf() {
      return LEAF;
    }

    @Override
    public int kept() {
      return 0;
    }

    @Override
    public int middle(int first, int end) {
      return first + Integer.highestOneBit(end - first - 1);
    }

    @Override
    public int axis(int[][] lists, int first, int end, int depth) {
      int widest = 0;
      float most = 0;
      for (int axis = 0; axis < dim; axis++) {
        int[] list = lists[axis];
        float extent = points[list[end - 1] * dim + axis] - points[list[first] * dim + axis];
        widest = extent > most ? axis : widest;
        most = Math.max(most, extent);
      }
      return widest;
    }
  }

  /** Goes to the nearer child first. It needs no stack: a bit for each level marks the others. */
  private final class TrailWalk extends Walk {
    private int node;

    /** Bit i says that the sibling of the ancestor i levels up is still to be tried. */
    private int trail;

    TrailWalk(Probe probe) {
      super(probe, BucketTree.this.rows);
    }

    @Override
    protected void start() {
      node = 0;
      trail = 1;
    }

    @Override
    protected boolean next(long limit) {
      return advance(limit, false);
    }

    @Override
    protected int count(long limit) {
      int count = 0;
      for (start(); advance(limit, true); ) {
        count += node < firstLeaf ? end - first : countRun(limit);
      }
      return count;
    }

    /** If {@code whole}, it also stops at a node that lies wholly within the limit. */
    private boolean advance(long limit, boolean whole) {
      while (trail != 0) {
        int up = Integer.numberOfTrailingZeros(trail);
        node = (node >>> up) ^ 1;
        trail = (trail >>> up) ^ 1;
        long key = probe.nodeKey(nodes, node);
        while (key < limit && node < firstLeaf && !(whole && isCovered(limit))) {
          long left = probe.nodeKey(nodes, 2 * node);
          long right = probe.nodeKey(nodes, 2 * node + 1);
          int side = (int) ((right - left) >>> 63);
          key = left + ((right - left) & -side);
          node = 2 * node + side;
          trail = 2 * trail + (int) ((left + right - key - limit) >>> 63);
        }
        if (key < limit) {
          first = row((node << height()) - firstLeaf);
          end = row(((node + 1) << height()) - firstLeaf);
          return true;
        }
      }
      return false;
    }

    private boolean isCovered(long limit) {
      return (long) LEAF << height() >= LEAST_WHOLE && probe.covers(nodes, node, limit);
    }

    private int height() {
      return Integer.numberOfLeadingZeros(node) - Integer.numberOfLeadingZeros(firstLeaf);
    }
  }
}
