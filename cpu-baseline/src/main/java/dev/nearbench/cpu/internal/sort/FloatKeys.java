package dev.nearbench.cpu.internal.sort;

import dev.nearbench.KeyType;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.keys.HostKeys;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Lets a sort of integers sort floats. */
public final class FloatKeys {
  /** What every NaN is ordered as. */
  private static final int NAN = Integer.MAX_VALUE;

  private FloatKeys() {}

  /** Sorts keys of any type in place. Floats go through ints of the same order. */
  public static void sort(Workers workers, HostKeys keys, Consumer<Entries> sort) {
    if (!(keys.keys() instanceof float[] floats)) {
      sort.accept(new Entries(keys));
      return;
    }
    int[] ordered = new int[floats.length];
    AtomicBoolean anyNan = new AtomicBoolean();
    workers.forRanges(
        floats.length,
        1,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            ordered[row] = sortableBits(Float.floatToRawIntBits(floats[row]));
            if (Float.isNaN(floats[row])) {
              ordered[row] = NAN;
              anyNan.set(true);
            }
          }
        });
    // NaNs differ in their bits, so they are set aside in their order and put back at the end.
    int[] nanRows =
        anyNan.get()
            ? IntStream.range(0, floats.length).filter(row -> ordered[row] == NAN).toArray()
            : new int[0];
    HostKeys nans = HostKeys.allocate(KeyType.FLOAT, nanRows.length, keys.hasValues());
    for (int i = 0; i < nanRows.length; i++) {
      keys.copyTo(nanRows[i], nans, i, 1);
    }
    sort.accept(new Entries(new HostKeys(ordered, keys.values())));
    workers.forRanges(
        floats.length,
        1,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            floats[row] = Float.intBitsToFloat(sortableBits(ordered[row]));
          }
        });
    nans.copyTo(0, keys, floats.length - nanRows.length, nanRows.length);
  }

  /** Maps a float's bits to an int of the same order. It is its own inverse. */
  public static int sortableBits(int bits) {
    return bits ^ ((bits >> 31) >>> 1);
  }
}
