package dev.nearbench.internal.rows;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Workers;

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
    gather(ids, 0, ids.length, rows);
    return new DoubleRows(rows, dim, prepared);
  }

  /** Does as {@link #select(int[])}, in parallel. */
  public DoubleRows select(Workers workers, int[] ids) {
    double[] rows = new double[Math.multiplyExact(ids.length, dim)];
    workers.forRanges(ids.length, dim, (first, end) -> gather(ids, first, end, rows));
    return new DoubleRows(rows, dim, prepared);
  }

  private void gather(int[] ids, int first, int end, double[] rows) {
    for (int i = first; i < end; i++) {
      System.arraycopy(doubles, ids[i] * dim, rows, i * dim, dim);
    }
  }

  @Override
  public boolean isOnHost() {
    return true;
  }
}
