package dev.nearbench.cpu.internal.rtree;

import dev.nearbench.cpu.internal.kdtree.BucketTree;
import dev.nearbench.cpu.internal.spatial.BoxTree;
import dev.nearbench.cpu.internal.spatial.ColumnarRows;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.stream.IntStream;

/** Loads points or boxes into an R-tree, by Sort-Tile-Recursive. */
public final class RTree {
  private static final int MAX_SAMPLED_LEAVES = 1024;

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

  /**
   * Takes rows of {@code width} values: points, or the two corners of boxes.
   *
   * @param mayRepack whether points that tiling leaves in slivers take the order of a k-d tree
   */
  public static BoxTree build(
      Workers workers, float[] values, int width, Tiling tiling, boolean mayRepack) {
    return workers.phaseOf(
        TreePhases.INDEX, () -> new RTree(workers, tiling).load(values, width, mayRepack));
  }

  private BoxTree load(float[] values, int width, boolean mayRepack) {
    int dim = tiling.dim();
    CentreFunction centres =
        width == dim
            ? (row, axis) -> values[row * width + axis]
            : (row, axis) -> values[row * width + axis] / 2 + values[row * width + dim + axis] / 2;
    ColumnarRows rows =
        ColumnarRows.gather(workers, values, dim, width, tileOrder(values.length / width, centres));
    if (mayRepack && hasSlivers(rows)) {
      return new BoxTree(
          workers,
          BucketTree.orderRows(workers, values, dim, (name, step) -> step.run()),
          tiling.capacity(),
          nodes -> RowOrder.identity(workers, nodes.count()));
    }
    return new BoxTree(
        workers, rows, tiling.capacity(), nodes -> tileOrder(nodes.count(), nodes::centre));
  }

  /** Judges by some evenly spread leaves. */
  private boolean hasSlivers(ColumnarRows rows) {
    int leaves = rows.count() / tiling.capacity();
    int sampled = Math.min(leaves, MAX_SAMPLED_LEAVES);
    return rows.count() >= Tiling.MIN_REPACKED
        && tiling.tooManySlivers(
            (int)
                IntStream.of(Seeds.sample(0, 0, leaves, sampled))
                    .filter(leaf -> isSliver(rows, leaf))
                    .count(),
            sampled);
  }

  private boolean isSliver(ColumnarRows rows, int leaf) {
    float longest = 0;
    float shortest = Float.POSITIVE_INFINITY;
    for (int axis = 0; axis < tiling.dim(); axis++) {
      float low = Float.POSITIVE_INFINITY;
      float high = Float.NEGATIVE_INFINITY;
      for (int row = leaf * tiling.capacity(); row < (leaf + 1) * tiling.capacity(); row++) {
        low = Math.min(low, rows.coordinate(row, axis));
        high = Math.max(high, rows.coordinate(row, axis));
      }
      longest = Math.max(longest, high - low);
      shortest = high > low ? Math.min(shortest, high - low) : shortest;
    }
    return longest > Tiling.SLIVER_RATIO * shortest;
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
