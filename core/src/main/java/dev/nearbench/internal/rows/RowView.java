package dev.nearbench.internal.rows;

import java.util.stream.IntStream;

/** Rows that are read through from another source, and are of the same kind. */
interface RowView extends RowSource {
  RowSource base();

  @Override
  default int dim() {
    return base().dim();
  }

  @Override
  default boolean prepared() {
    return base().prepared();
  }

  @Override
  default boolean isImmutable() {
    return base().isImmutable();
  }

  @Override
  default boolean isOnHost() {
    return base().isOnHost();
  }

  @Override
  default boolean isFloat64() {
    return base().isFloat64();
  }

  @Override
  default double[] doubles() {
    return isFloat64()
        ? select(IntStream.range(0, count()).toArray()).doubles()
        : RowSource.super.doubles();
  }
}
