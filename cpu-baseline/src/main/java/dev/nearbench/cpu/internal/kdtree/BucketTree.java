package dev.nearbench.cpu.internal.kdtree;

import dev.nearbench.cpu.internal.spatial.BoxTree;
import dev.nearbench.cpu.internal.spatial.ColumnarRows;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.function.BiConsumer;

/**
 * Builds the tuned k-d tree, with leaves of 16 points. Every left child holds a power of two of
 * points, so each aligned group of 16 rows, of 16 such groups and so on, is a subtree. It is
 * therefore stored as a {@link BoxTree} of fan-out 16, and a search descends four levels at a time.
 */
public final class BucketTree {
  private static final int LEAF = 16;

  private BucketTree() {}

  public static BoxTree build(Workers workers, float[] points, int dim) {
    return ofOrderedRows(workers, orderRows(workers, points, dim, workers::phase));
  }

  /**
   * Returns points in the order of the leaves. {@code phases} runs each named step, and may mark
   * it.
   */
  public static ColumnarRows orderRows(
      Workers workers, float[] points, int dim, BiConsumer<String, Runnable> phases) {
    int count = points.length / dim;
    int[][] lists = new int[dim][];
    phases.accept(
        TreePhases.PRESORT,
        () ->
            workers.forBlocks(
                dim,
                1,
                (axis, unused) -> {
                  lists[axis] = RowOrder.identity(workers, count);
                  RowOrder.byInts(
                      workers, lists[axis], row -> RowOrder.key(points[row * dim + axis]));
                }));
    phases.accept(
        TreePhases.PARTITION,
        () -> AxisLists.partition(workers, lists, new WidestAxisRule(points, dim)));
    return ColumnarRows.gather(workers, points, dim, dim, lists[0]);
  }

  /** Makes the nodes over rows that are in the tree's order. */
  public static BoxTree ofOrderedRows(Workers workers, ColumnarRows rows) {
    return new BoxTree(workers, rows, LEAF, nodes -> RowOrder.identity(workers, nodes.count()));
  }

  /** Splits the widest axis, after a power of two of points. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record WidestAxisRule(float[] points, int dim) implements AxisLists.SplitRule {
    @Override
    public int maxLeafSize() {
      return LEAF;
    }

    @Override
    public int pointsPerNode() {
      return 0;
    }

    @Override
    public int middle(int first, int end) {
      return first + Integer.highestOneBit(end - first - 1);
    }

    @Override
    public int axis(int[][] lists, int first, int end, int depth) {
      int widest = 0;
      float maxExtent = 0;
      for (int axis = 0; axis < dim; axis++) {
        int[] list = lists[axis];
        float extent = points[list[end - 1] * dim + axis] - points[list[first] * dim + axis];
        widest = extent > maxExtent ? axis : widest;
        maxExtent = Math.max(maxExtent, extent);
      }
      return widest;
    }
  }
}
