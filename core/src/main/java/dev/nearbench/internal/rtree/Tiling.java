package dev.nearbench.internal.rtree;

import static dev.nearbench.internal.Sizes.ceilDiv;
import static dev.nearbench.internal.Sizes.roundUp;

import dev.nearbench.Boxes;
import dev.nearbench.internal.index.Dimensions;
import java.util.ArrayList;
import java.util.List;

/** How Sort-Tile-Recursive cuts entries of a dimension into nodes of a capacity. */
public record Tiling(int dim, int capacity) {
  public static final int DEFAULT_CAPACITY = 16;
  public static final int MAX_CAPACITY = 1024;

  /** A leaf whose longest side is over this many times another is a sliver. */
  public static final float SLIVER_RATIO = 16;

  /** Fewer points are searched quickly in any tiling. */
  public static final int MIN_REPACKED = 1 << 14;

  public Tiling {

    checkCapacity(capacity);
  }

  public static int checkCapacity(int capacity) {
    if (capacity < 2 || capacity > MAX_CAPACITY) {
      throw new IllegalArgumentException("capacity is " + capacity + "; use 2 to " + MAX_CAPACITY);
    }
    return capacity;
  }

  /**
   * Returns whether a tree is better packed from the top down. Slabs follow the counts of all the
   * data, so they cut each dense cluster into slivers, very many of which any query there touches.
   * The sides of a leaf of very few points say little.
   */
  public boolean tooManySlivers(int slivers, int leaves) {
    return capacity >= 8 && slivers > leaves / 4;
  }

  /** Returns the tiling of boxes, which no other index takes. */
  public static Tiling ofBoxes(Boxes boxes, int capacity) {
    Dimensions taken = RTreeType.INSTANCE.dimensions();
    if (!taken.contains(boxes.dim())) {
      throw new IllegalArgumentException(
          "r-tree takes "
              + taken
              + ", but the boxes have "
              + boxes.dim()
              + "; index some of their axes, and test the others on the matches");
    }
    return new Tiling(boxes.dim(), capacity);
  }

  /**
   * Returns, for each axis, the size of the slabs that are sorted along it. The first axis has one
   * slab of all entries. Slabs nest, so an entry's slab is its place divided by the size.
   */
  public int[] slabs(int entries) {
    int[] cuts = new int[dim];
    for (int axis = 0, nodes = ceilDiv(entries, capacity); axis < dim; axis++) {
      // The margin keeps an exact root from rounding up.
      cuts[axis] = (int) Math.ceil(StrictMath.pow(nodes, 1.0 / (dim - axis)) - 1e-9);
      nodes = ceilDiv(nodes, cuts[axis]);
    }
    int[] slabs = new int[dim];
    long size = capacity;
    for (int axis = dim - 1; axis >= 0; axis--) {
      size = Math.min(entries, size * cuts[axis]);
      slabs[axis] = (int) size;
    }
    return slabs;
  }

  /**
   * Returns the levels of the tree, leaves first. They lie in one array, each padded with empty
   * nodes to whole families of siblings. The last level is one family.
   */
  public List<Level> levels(int entries) {
    List<Level> levels = new ArrayList<>();
    int below = entries;
    int first = 0;
    do {
      below = ceilDiv(below, capacity);
      levels.add(new Level(first, below, roundUp(below, capacity)));
      first = Math.addExact(first, roundUp(below, capacity));
    } while (below > capacity);
    return levels;
  }

  /** {@code count} nodes from {@code first} on, which take {@code slots} with their padding. */
  public record Level(int first, int count, int slots) {}
}
