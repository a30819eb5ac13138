package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.sort.FloatKeys;
import dev.nearbench.cpu.internal.sort.MergeSort;
import dev.nearbench.cpu.internal.sort.RadixSort;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.keys.HostKeys;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Builds and stably sorts arrays of row numbers. A sort's key function receives an index into the
 * unsorted array, not the row number that is stored there.
 */
public final class RowOrder {
  private RowOrder() {}

  public static int[] identity(Workers workers, int count) {
    return tabulate(workers, count, row -> row);
  }

  public static int[] tabulate(Workers workers, int count, IntUnaryOperator value) {
    int[] values = new int[count];
    workers.forRanges(
        count,
        1,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            values[row] = value.applyAsInt(row);
          }
        });
    return values;
  }

  /** Returns each row's place in an order. */
  public static int[] inverse(Workers workers, int[] order) {
    int[] places = new int[order.length];
    workers.forRanges(
        order.length,
        1,
        (first, end) -> {
          for (int place = first; place < end; place++) {
            places[order[place]] = place;
          }
        });
    return places;
  }

  /** Returns an int key in the order of a coordinate, the same for both zeros. */
  public static int key(float coordinate) {
    return FloatKeys.sortableBits(Float.floatToRawIntBits(coordinate + 0f));
  }

  public static void byInts(Workers workers, int[] order, IntUnaryOperator key) {
    RadixSort.sort(workers, entries(workers, order, key));
  }

  /** Does as {@link #byInts}, by merging. */
  public static void mergeByInts(Workers workers, int[] order, IntUnaryOperator key) {
    MergeSort.sort(workers, entries(workers, order, key));
  }

  /** Like {@link #byInts} for long keys, and returns the sorted keys. */
  public static long[] byLongs(Workers workers, int[] order, IntToLongFunction key) {
    long[] keys = new long[order.length];
    workers.forRanges(
        order.length,
        1,
        (first, end) -> {
          for (int place = first; place < end; place++) {
            keys[place] = key.applyAsLong(place);
          }
        });
    RadixSort.sort(workers, new Entries(new HostKeys(keys, order)));
    return keys;
  }

  private static Entries entries(Workers workers, int[] order, IntUnaryOperator key) {
    return new Entries(new HostKeys(tabulate(workers, order.length, key), order));
  }
}
