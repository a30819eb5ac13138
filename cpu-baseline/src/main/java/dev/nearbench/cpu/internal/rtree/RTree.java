package dev.nearbench.cpu.internal.rtree;

import dev.nearbench.internal.knn.Keys;
import java.util.List;
import dev.nearbench.cpu.internal.spatial.Nodes;
import dev.nearbench.cpu.internal.spatial.Probe;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.cpu.internal.spatial.Rows;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.spatial.TreeSteps;
import dev.nearbench.cpu.internal.spatial.Walk;
import dev.nearbench.cpu.internal.spatial.Walkable;
import dev.nearbench.cpu.internal.Workers;
/** An R-tree of points or boxes, loaded by Sort-Tile-Recursive into the levels of a {@link Tiling}. */
public final class RTree implements Walkable {
  private final Workers workers;
  private final Tiling tiling;
  private final List<Tiling.Level> levels;
  private final Rows rows;
  private final Nodes nodes;

  
  @FunctionalInterface
  private interface Centres {
    float of(int entry, int axis);
  }

  private RTree(Workers workers, float[] values, int width, Tiling tiling) {
    this.workers = workers;
    this.tiling = tiling;
    int dim = tiling.dim();
    int count = values.length / width;
    Centres centres =
        width == dim
            ? (row, axis) -> values[row * width + axis]
            : (row, axis) -> values[row * width + axis] / 2 + values[row * width + dim + axis] / 2;
    rows = Rows.gather(workers, values, dim, width, tile(count, centres));
    levels = tiling.levels(count);
    nodes = new Nodes(root().first() + root().slots(), dim);
    for (int level = 0; level < levels.size(); level++) {
      load(level);
    }
  }

  /** Takes rows of {@code width} values: points, or the two corners of boxes. */
  public static RTree of(Workers workers, float[] values, int width, Tiling tiling) {
    return workers.phaseOf(TreeSteps.INDEX, () -> new RTree(workers, values, width, tiling));
  }

  @Override
  public Rows rows() {
    return rows;
  }

  @Override
  public Walk walk(Probe probe) {
    return new NearestFirst(probe);
  }

  private Tiling.Level root() {
    return levels.get(levels.size() - 1);
  }

  /** One sort an axis, keyed by slab and coordinate, stands for a sort of each slab. */
  private int[] tile(int count, Centres centres) {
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

  private void load(int index) {
    Tiling.Level level = levels.get(index);
    int capacity = tiling.capacity();
    int below = index == 0 ? rows.count() : levels.get(index - 1).count();
    Nodes packed = new Nodes(level.slots(), tiling.dim());
    workers.forRanges(
        level.slots(),
        (long) capacity * tiling.dim(),
        (first, end) -> {
          for (int node = first; node < end; node++) {
            int from = (int) Math.min(below, (long) node * capacity);
            int to = from + Math.min(capacity, below - from);
            if (index == 0) {
              packed.enclose(node, rows, from, to);
            } else {
              int base = levels.get(index - 1).first();
              packed.enclose(node, nodes, base + from, base + to);
            }
          }
        });
    int[] order = tile(level.count(), packed::centre);
    workers.forRanges(
        level.slots(),
        tiling.dim(),
        (first, end) -> {
          for (int slot = first; slot < end; slot++) {
            packed.copy(slot < order.length ? order[slot] : slot, nodes, level.first() + slot);
          }
        });
  }

  /** Visits each family of siblings in the order of their keys, which it keeps for each level. */
  private final class NearestFirst extends Walk {
    private final int capacity = tiling.capacity();
    private final int top = levels.size() - 1;
    private final long[] keys = new long[levels.size() * capacity];
    private final int[] families = new int[levels.size()];
    private int level;

    NearestFirst(Probe probe) {
      super(probe, RTree.this.rows);
    }

    @Override
    protected void start() {
      open(top, root().first());
    }

    @Override
    protected boolean next(long limit) {
      while (level <= top) {
        int nearest = level * capacity;
        for (int i = nearest + 1; i < (level + 1) * capacity; i++) {
          nearest = keys[i] < keys[nearest] ? i : nearest;
        }
        if (keys[nearest] >= limit) {
          level++;
          continue;
        }
        keys[nearest] = Keys.FAR;
        int child = nodes.firstChild(families[level] + nearest - level * capacity);
        if (level == 0) {
          first = child;
          end = child + Math.min(capacity, rows.count() - child);
          return true;
        }
        open(level - 1, child);
      }
      return false;
    }

    private void open(int opened, int family) {
      level = opened;
      families[level] = family;
      for (int i = 0; i < capacity; i++) {
        keys[level * capacity + i] = probe.nodeKey(nodes, family + i);
      }
    }
  }
}
