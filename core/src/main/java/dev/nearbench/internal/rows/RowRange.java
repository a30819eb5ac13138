package dev.nearbench.internal.rows;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** Consecutive rows of another source. */
record RowRange(RowSource base, long start, long size) implements RowView {
  @Override
  public void read(long first, int count, float[] target, int offset) {
    base.read(start + first, count, target, offset);
  }

  @Override
  public void readValues(long firstValue, int count, ByteBuffer target) {
    base.readValues(start * dim() + firstValue, count, target);
  }

  @Override
  public RowSource select(int[] ids) {
    return base.select(IntStream.of(ids).map(id -> (int) start + id).toArray());
  }
}
