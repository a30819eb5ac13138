package dev.nearbench.internal.rows;

import dev.nearbench.internal.Checks;
import java.nio.ByteBuffer;

/** Rows in a Java array, which library code reads in place and never writes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HeapRows(float[] array, int dim, boolean prepared) implements RowSource {
  public HeapRows {
    Checks.wholeRows(array.length, dim);
  }

  /** Returns a private copy of some rows of any source. */
  public static HeapRows copyOf(RowSource source, long first, int count) {
    return new HeapRows(source.copy(first, count), source.dim(), source.prepared());
  }

  @Override
  public long size() {
    return array.length / dim;
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    System.arraycopy(array, (int) first * dim, target, offset, count * dim);
  }

  @Override
  public boolean isOnHost() {
    return true;
  }

  @Override
  public void readValues(long firstValue, int count, ByteBuffer target) {
    target.asFloatBuffer().put(array, (int) firstValue, count);
  }
}
