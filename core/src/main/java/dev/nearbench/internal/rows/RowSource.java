package dev.nearbench.internal.rows;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.CoordinateChecks;
import java.util.Arrays;

/**
 * Rows of coordinates, wherever they live: in a Java array, in a device's memory, or computed as
 * they are read. Every {@link Points} is backed by one, and engines take nothing else.
 */
public interface RowSource {
  /** Returns the number of rows. */
  long size();

  int dim();

  /** Copies {@code count} rows from {@code first} on into an array, from {@code offset} on. */
  void read(long first, int count, float[] target, int offset);

  /**
   * Returns whether these are an index's own rows, to which its metric's preparation has been
   * applied. Preparing them again would change their last bits.
   */
  default boolean prepared() {
    return false;
  }

  /** Returns whether the coordinates are float64, so that {@link #read} rounds them. */
  default boolean isFloat64() {
    return false;
  }

  /** Does as {@link #array}, in float64 and so with no rounding. */
  default double[] doubles() {
    float[] floats = array();
    double[] widened = new double[floats.length];
    Arrays.setAll(widened, i -> floats[i]);
    return widened;
  }

  /** Frees memory that the garbage collector does not manage. */
  default void release() {}

  /** Returns the number of rows, for work that numbers them with int ids. */
  default int count() {
    return Math.toIntExact(size());
  }

  /** Returns some rows in a new array. */
  default float[] copy(long first, int count) {
    float[] rows = new float[Math.multiplyExact(count, dim())];
    read(first, count, rows, 0);
    return rows;
  }

  /** Returns all the rows in one array, which may be the caller's own and must not be written. */
  default float[] array() {
    return copy(0, count());
  }

  /** Returns a copy of chosen rows. */
  default RowSource select(int[] ids) {
    float[] rows = new float[Math.multiplyExact(ids.length, dim())];
    for (int i = 0; i < ids.length; i++) {
      read(ids[i], 1, rows, i * dim());
    }
    return new HeapRows(rows, dim(), prepared());
  }

  /** Copies chosen rows of an index's data, and checks them while their ids are still known. */
  default HeapRows gather(int[] ids, Metric metric) {
    float[] rows = select(ids).array();
    CoordinateChecks.check(rows, dim(), metric, "data", row -> ids[row]);
    return new HeapRows(rows, dim(), prepared());
  }
}
