package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.Checks;
/**
 * A tree's bounding boxes. Each also knows the least id below it, so that a search can leave out
 * ties as it does distant points, and equal points cost no more than distinct ones.
 */
public final class Nodes {
  /** For each node: the bits of its two corners, its least id, and its first child. */
  final int[] words;

  final int dim;
  final int width;

  public Nodes(int count, int dim) {
    this.dim = dim;
    width = 2 * dim + 2;
    if ((long) count * width > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          count + " nodes do not fit a Java array; use fewer points, or a larger capacity");
    }
    words = new int[count * width];
  }

  public int firstChild(int node) {
    return words[node * width + 2 * dim + 1];
  }

  /** Returns the centre of a node on an axis. */
  public float centre(int node, int axis) {
    return side(node, axis) / 2 + side(node, dim + axis) / 2;
  }

  /** Makes a node the box of some rows. With none it is empty, and farther than any point. */
  public void enclose(int node, Rows rows, int first, int end) {
    int high = rows.width - dim;
    for (int axis = 0; axis < dim; axis++) {
      float least = Float.POSITIVE_INFINITY;
      float most = Float.NEGATIVE_INFINITY;
      for (int row = first; row < end; row++) {
        least = Math.min(least, rows.coordinate(row, axis));
        most = Math.max(most, rows.coordinate(row, high + axis));
      }
      setSides(node, axis, least, most);
    }
    int leastId = Integer.MAX_VALUE;
    for (int row = first; row < end; row++) {
      leastId = Math.min(leastId, rows.ids[row]);
    }
    setLinks(node, leastId, first);
  }

  /** Makes a node the box of some nodes of a tree. */
  public void enclose(int node, Nodes children, int first, int end) {
    for (int axis = 0; axis < dim; axis++) {
      float least = Float.POSITIVE_INFINITY;
      float most = Float.NEGATIVE_INFINITY;
      for (int child = first; child < end; child++) {
        least = Math.min(least, children.side(child, axis));
        most = Math.max(most, children.side(child, dim + axis));
      }
      setSides(node, axis, least, most);
    }
    int leastId = Integer.MAX_VALUE;
    for (int child = first; child < end; child++) {
      leastId = Math.min(leastId, children.words[child * width + 2 * dim]);
    }
    setLinks(node, leastId, first);
  }

  public void copy(int node, Nodes target, int place) {
    System.arraycopy(words, node * width, target.words, place * width, width);
  }

  /** Returns a value of a node's corners, the lowest corner first. */
  float side(int node, int value) {
    return Float.intBitsToFloat(words[node * width + value]);
  }

  private void setSides(int node, int axis, float least, float most) {
    words[node * width + axis] = Float.floatToRawIntBits(least);
    words[node * width + dim + axis] = Float.floatToRawIntBits(most);
  }

  private void setLinks(int node, int leastId, int firstChild) {
    words[node * width + 2 * dim] = leastId;
    words[node * width + 2 * dim + 1] = firstChild;
  }
}
