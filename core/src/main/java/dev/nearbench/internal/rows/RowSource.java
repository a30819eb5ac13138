package dev.nearbench.internal.rows;

import dev.nearbench.Metric;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.CoordinateChecks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Rows of coordinates, wherever they live: in a Java array, in a file, in a device's memory, or
 * computed as they are read. Every {@link Points} is backed by one, and engines take nothing else.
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

  /** Returns whether they never change, so that an index may keep them in place of a copy. */
  default boolean isImmutable() {
    return false;
  }

  /**
   * Returns whether they lie in the host's memory or files, where many threads can read at once.
   */
  default boolean isOnHost() {
    return false;
  }

  /**
   * Copies coordinates as float32 to the start of a buffer in native order. They are counted
   * through all the rows, and may begin and end within a row.
   */
  default void readValues(long firstValue, int count, ByteBuffer target) {
    long first = firstValue / dim();
    int skipped = (int) (firstValue % dim());
    target.asFloatBuffer().put(copy(first, Sizes.ceilDiv(skipped + count, dim())), skipped, count);
  }

  /** Returns a view of consecutive rows. */
  default RowSource slice(long first, int count) {
    return count == size() ? this : new RowRange(this, first, count);
  }

  /** Returns the separate pieces that the rows are stored in, in order. */
  default List<RowSource> parts() {
    return List.of(this);
  }

  /** Returns whether the coordinates are float64, so that {@link #read} rounds them. */
  default boolean isFloat64() {
    return false;
  }

  /** Does as {@link #array}, in float64 and so with no rounding. */
  default double[] doubles() {
    Heap.check("the points in float64", (double) (Float.BYTES + Double.BYTES) * size() * dim(), "");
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
    float[] rows = new float[Checks.arrayLength(count, dim())];
    read(first, count, rows, 0);
    return rows;
  }

  /** Returns all the rows in one array, which may be the caller's own and must not be written. */
  default float[] array() {
    return copy(0, count());
  }

  /** Returns a copy of chosen rows. */
  default RowSource select(int[] ids) {
    float[] rows = new float[Checks.arrayLength(ids.length, dim())];
    for (int i = 0; i < ids.length; i++) {
      read(ids[i], 1, rows, i * dim());
    }
    return new HeapRows(rows, dim(), prepared());
  }

  /** Does as {@link #select}, or returns a view if a copy would take much of the heap. */
  default RowSource subset(int[] ids) {
    return Heap.holdsEasily((long) ids.length * dim()) ? select(ids) : new SelectedRows(this, ids);
  }

  /** Copies chosen rows of an index's data, and checks them while their ids are still known. */
  default HeapRows gather(int[] ids, Metric metric) {
    float[] rows = select(ids).array();
    CoordinateChecks.check(rows, dim(), metric, "data", row -> ids[row]);
    return new HeapRows(rows, dim(), prepared());
  }
}
