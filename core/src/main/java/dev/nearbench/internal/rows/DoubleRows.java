package dev.nearbench.internal.rows;

import dev.nearbench.internal.Checks;

/**
 * Rows of float64 coordinates in a Java array, which library code reads in place and never writes.
 * Engines are never given these: searches go through the refinement layer.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DoubleRows(double[] doubles, int dim, boolean prepared) implements RowSource {
  public DoubleRows {
    Checks.wholeRows(doubles.length, dim);
  }

  @Override
  public long size() {
    return doubles.length / dim;
  }

  @Override
  public boolean isFloat64() {
    return true;
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    int start = (int) first * dim;
    for (int i = 0; i < count * dim; i++) {
      target[offset + i] = (float) doubles[start + i];
    }
  }

  @Override
  public DoubleRows select(int[] ids) {
    double[] rows = new double[Math.multiplyExact(ids.length, dim)];
    for (int i = 0; i < ids.length; i++) {
      System.arraycopy(doubles, ids[i] * dim, rows, i * dim, dim);
    }
    return new DoubleRows(rows, dim, prepared);
  }
}
