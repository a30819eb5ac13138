package dev.nearbench.spark.internal.blocks;

/** A node of the balanced tree over the blocks, which the splitter and the atlas share. */
record BlockRange(int first, int end) {
  boolean isOne() {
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

  /** Returns the node's place in the tree's order, where leaves and forks take turns. */
  int place() {
    return isOne() ? 2 * first : 2 * middle() - 1;
  }
}
