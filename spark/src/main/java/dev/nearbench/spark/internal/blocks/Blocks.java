package dev.nearbench.spark.internal.blocks;

import java.util.stream.Stream;

/** Points that have been divided. Each part holds one block, in the order of its ids. */
public record Blocks(Spread<Block> spread, Atlas atlas, long size, int dim) {
  /** Returns about so many of the points, or all. */
  public Rows sample(long wanted) {
    double share = (double) wanted / size;
    return Rows.joined(
        spread.flatMap(block -> Stream.of(block.rows().sample(share))).collect(), dim);
  }
}
