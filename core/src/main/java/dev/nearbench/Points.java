package dev.nearbench;

import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.SourcePoints;

/** Rows of float32 or float64 coordinates. A point's id is its row, from 0. */
public interface Points {
  /**
   * Wraps an array, row after row, without copying it. The library never writes to the array and
   * keeps no hold on it once a call returns. Coordinates are checked by the call that uses them.
   *
   * @throws IllegalArgumentException if the array is not a whole number of rows
   */
  static Points of(float[] coordinates, int dim) {
    return new SourcePoints(new HeapRows(coordinates, dim, false), RowMetadata.NONE);
  }

  /**
   * Does as {@link #of(float[], int)} for float64. If the data or the queries are float64, an exact
   * search gives the neighbours, order and distances that float64 arithmetic gives.
   */
  static Points of(double[] coordinates, int dim) {
    return new SourcePoints(new DoubleRows(coordinates, dim, false), RowMetadata.NONE);
  }

  /** Returns the number of points. */
  int size();

  /** Returns the number of coordinates of each point. */
  int dim();

  /** Returns a copy of the coordinates, row after row, rounded to float32. */
  float[] toArray();

  /** Returns a copy of the coordinates, row after row, with no rounding. */
  default double[] toDoubleArray() {
    return new HeapRows(toArray(), dim(), false).doubles();
  }
}
