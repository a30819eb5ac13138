package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;

/** A block, with anything that has been computed for it. */
public interface BlockState extends Serializable {
  Block block();
}
