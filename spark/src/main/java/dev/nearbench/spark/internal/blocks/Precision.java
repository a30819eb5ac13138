package dev.nearbench.spark.internal.blocks;

/** The arithmetic that a column of coordinates asks for. */
public enum Precision {
  FLOAT32,
  FLOAT64,
  /**
   * Float32 if all the values are small integers, as for a file on one machine, and else float64.
   */
  BY_VALUES
}
