package dev.nearbench.spark.internal.blocks;

/** The points of one region of space, which one task works on. */
public record Block(int number, Rows rows) implements BlockState {
  @Override
  public Block block() {
    return this;
  }

  public int size() {
    return rows.size();
  }
}
