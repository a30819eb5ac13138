package dev.nearbench.spark.internal.blocks;

/**
 * A node of the balanced tree over blocks {@code [first, end)}. {@link Splitter} and {@link
 * BlockTree} share this shape.
 */
record BlockRange(int first, int end) {
  boolean isLeaf() {
    return end - first == 1;
  }

  int middle() {
    return (first + end) >>> 1;
  }

  BlockRange lower() {
    return new BlockRange(first, middle());
  }

  BlockRange upper() {
    return new BlockRange(middle(), end);
  }

  /** Returns the node's in-order index: even for leaves, and odd for inner nodes. */
  int index() {
    return isLeaf() ? 2 * first : 2 * middle() - 1;
  }
}
