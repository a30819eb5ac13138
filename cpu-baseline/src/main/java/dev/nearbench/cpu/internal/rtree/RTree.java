package dev.nearbench.cpu.internal.rtree;

import dev.nearbench.cpu.internal.spatial.BoxTree;
import dev.nearbench.cpu.internal.spatial.ColumnarRows;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.spatial.TreePhases;

/** Loads points or boxes into an R-tree, by Sort-Tile-Recursive. */
public final class RTree {
  private final Workers workers;
  private final Tiling tiling;

  @FunctionalInterface
  private interface CentreFunction {
    float of(int entry, int axis);
  }

  private RTree(Workers workers, Tiling tiling) {
    this.workers = workers;
    this.tiling = tiling;
  }

  /** Takes rows of {@code width} values: points, or the two corners of boxes. */
  public static BoxTree build(Workers workers, float[] values, int width, Tiling tiling) {
    return workers.phaseOf(TreePhases.INDEX, () -> new RTree(workers, tiling).load(values, width));
  }

  private BoxTree load(float[] values, int width) {
    int dim = tiling.dim();
    CentreFunction centres =
        width == dim
            ? (row, axis) -> values[row * width + axis]
            : (row, axis) -> values[row * width + axis] / 2 + values[row * width + dim + axis] / 2;
    ColumnarRows rows =
        ColumnarRows.gather(workers, values, dim, width, tileOrder(values.length / width, centres));
    return new BoxTree(
        workers, rows, tiling.capacity(), nodes -> tileOrder(nodes.count(), nodes::centre));
  }

  /**
   * Returns the entries in Sort-Tile-Recursive order. One sort for each axis, keyed by slab and
   * then coordinate, sorts all the slabs at once.
   */
  private int[] tileOrder(int count, CentreFunction centres) {
    int[] order = RowOrder.identity(workers, count);
    int[] slabs = tiling.slabs(count);
    RowOrder.byInts(workers, order, entry -> RowOrder.key(centres.of(entry, 0)));
    for (int axis = 1; axis < tiling.dim(); axis++) {
      int along = axis;
      RowOrder.byLongs(
          workers,
          order,
          place ->
              ((long) (place / slabs[along]) << 32)
                  + RowOrder.key(centres.of(order[place], along))
                  - Integer.MIN_VALUE);
    }
    return order;
  }
}
