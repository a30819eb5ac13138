package dev.nearbench.cpu.internal.kdtree;

import dev.nearbench.cpu.internal.primitives.Scans;
import dev.nearbench.cpu.internal.spatial.ColumnarRows;
import dev.nearbench.cpu.internal.spatial.QueryBox;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.cpu.internal.spatial.Walk;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.function.IntUnaryOperator;

/**
 * The published k-d tree: a distinct point at each node, the median of its segment along the axes
 * in turn. A node is numbered by its place in the final order, and stores its parent.
 */
public final class MedianTree implements Walk.Index {
  private static final int NONE = -1;

  /** Every point in lexicographic order, so that equal ones are a run with ascending ids. */
  private final ColumnarRows rows;

  private final int dim;

  /** The first row of each run of equal points, and then the number of rows. */
  private final int[] starts;

  /** For each node, its run of equal points. */
  private final int[] runs;

  private final int[] parents;

  /** For each node, its left and then its right child, or {@link #NONE}. */
  private final int[] children;

  public MedianTree(Workers workers, float[] points, int dim) {
    this.dim = dim;
    int[] order = RowOrder.identity(workers, points.length / dim);
    for (int axis = dim - 1; axis >= 0; axis--) {
      int along = axis;
      presort(workers, order, place -> RowOrder.key(points[order[place] * dim + along]));
    }
    rows = ColumnarRows.gather(workers, points, dim, dim, order);
    starts =
        workers.phaseOf(
            TreePhases.COLLAPSE,
            () ->
                Scans.compact(
                    workers, RowOrder.tabulate(workers, order.length + 1, this::runStartFlag)));
    // A stable sort by one axis turns the next axis's cyclic super-key into that axis's own.
    int[][] lists = new int[dim][];
    lists[0] = RowOrder.identity(workers, starts.length - 1);
    for (int axis = dim - 1; axis > 0; axis--) {
      int along = axis;
      int[] list = lists[(axis + 1) % dim].clone();
      presort(workers, list, place -> RowOrder.key(rows.coordinate(starts[list[place]], along)));
      lists[axis] = list;
    }
    workers.phase(
        TreePhases.PARTITION, () -> AxisLists.partition(workers, lists, new CyclicAxisRule()));
    runs = lists[0];
    parents = new int[runs.length];
    children = new int[Math.multiplyExact(2, runs.length)];
    link(0, runs.length, NONE);
  }

  @Override
  public ColumnarRows rows() {
    return rows;
  }

  @Override
  public Walk walk(QueryBox query) {
    return new ParentWalk(query);
  }

  private static void presort(Workers workers, int[] order, IntUnaryOperator key) {
    workers.phase(TreePhases.PRESORT, () -> RowOrder.mergeByInts(workers, order, key));
  }

  /** Returns 1 if a row starts a run or is the end of the last, and otherwise 0. */
  private int runStartFlag(int row) {
    boolean repeats = row > 0 && row < rows.count();
    for (int axis = 0; repeats && axis < dim; axis++) {
      repeats = rows.coordinate(row, axis) == rows.coordinate(row - 1, axis);
    }
    return repeats ? 0 : 1;
  }

  private int link(int first, int end, int parent) {
    if (first == end) {
      return NONE;
    }
    int node = (first + end) >>> 1;
    parents[node] = parent;
    children[2 * node] = link(first, node, node);
    children[2 * node + 1] = link(node + 1, end, node);
    return node;
  }

  private static final class CyclicAxisRule implements AxisLists.SplitRule {
    @Override
    public int maxLeafSize() {
      return 1;
    }

    @Override
    public int pointsPerNode() {
      return 1;
    }

    @Override
    public int middle(int first, int end) {
      return (first + end) >>> 1;
    }

    @Override
    public int axis(int[][] lists, int first, int end, int depth) {
      return depth % lists.length;
    }
  }

  /** Wald's stack-free traversal: the previous node determines the next one. */
  private final class ParentWalk extends Walk {
    private int node;
    private int previous;
    private int axis;
    private boolean visited;

    ParentWalk(QueryBox query) {
      super(query, MedianTree.this.rows);
    }

    @Override
    protected void start() {
      node = runs.length / 2;
      previous = NONE;
      axis = 0;
      visited = false;
    }

    @Override
    protected boolean next(long limit) {
      while (node != NONE) {
        first = starts[runs[node]];
        if (previous == parents[node] && !visited) {
          visited = true;
          end = starts[runs[node] + 1];
          return true;
        }
        step(limit);
      }
      return false;
    }

    private void step(long limit) {
      float plane = rows.coordinate(first, axis);
      boolean upper = query.point()[axis] > plane;
      int near = children[2 * node + (upper ? 1 : 0)];
      int far = children[2 * node + (upper ? 0 : 1)];
      int next = parents[node];
      if (visited && near != NONE) {
        next = near;
      } else if (far != NONE && previous != far && query.sideKey(axis, plane, !upper) < limit) {
        next = far;
      }
      axis = next == parents[node] ? (axis == 0 ? dim : axis) - 1 : axis + 1 == dim ? 0 : axis + 1;
      previous = node;
      node = next;
      visited = false;
    }

    @Override
    protected boolean equalRows() {
      return true;
    }
  }
}
