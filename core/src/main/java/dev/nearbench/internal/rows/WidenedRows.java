package dev.nearbench.internal.rows;

/**
 * Rows that count as float64, and as not yet prepared, with no copy until they are read. The caller
 * must keep them unchanged.
 */
public record WidenedRows(RowSource base) implements RowView {
  @Override
  public long size() {
    return base.size();
  }

  @Override
  public boolean isFloat64() {
    return true;
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  @Override
  public boolean prepared() {
    return false;
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    base.read(first, count, target, offset);
  }

  @Override
  public double[] doubles() {
    return base.doubles();
  }

  @Override
  public RowSource slice(long first, int count) {
    return new WidenedRows(base.slice(first, count));
  }

  @Override
  public RowSource select(int[] ids) {
    return new DoubleRows(base.select(ids).doubles(), dim(), false);
  }
}
