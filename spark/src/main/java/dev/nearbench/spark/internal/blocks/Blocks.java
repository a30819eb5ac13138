package dev.nearbench.spark.internal.blocks;

import java.util.stream.Stream;

/**
 * Points divided into blocks. Partition i holds block i, whose rows are {@linkplain
 * BlockMetric#prepare prepared} and sorted by id.
 */
public record Blocks(Partitioned<Block> partitions, BlockTree tree, long size, int dim) {
  /** Returns a sample of about {@code wanted} points, or all if there are fewer. */
  public Rows sample(long wanted) {
    double share = (double) wanted / size;
    return Rows.concat(
        partitions.flatMap(block -> Stream.of(block.rows().sample(share))).collect(), dim);
  }
}
