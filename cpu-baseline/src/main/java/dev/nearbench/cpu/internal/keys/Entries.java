package dev.nearbench.cpu.internal.keys;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.KeyType;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.keys.HostKeys;

/**
 * Int or long keys, with or without values, behind one set of accessors. That lets each algorithm
 * be written once: the JIT compiler moves the tests of width out of its loops.
 */
public final class Entries {
  private static final int[] NO_INTS = {};
  private static final long[] NO_LONGS = {};

  private final HostKeys arrays;
  private final boolean wide;
  private final boolean paired;
  private final int[] ints;
  private final long[] longs;
  private final int[] values;

  /** Wraps int or long keys. */
  public Entries(HostKeys arrays) {
    this.arrays = arrays;
    wide = arrays.type() == KeyType.LONG;
    paired = arrays.hasValues();
    ints = wide ? NO_INTS : (int[]) arrays.keys();
    longs = wide ? (long[]) arrays.keys() : NO_LONGS;
    values = requireNonNullElse(arrays.values(), NO_INTS);
  }

  /** Returns 1 if a is less than b and otherwise 0, with no branch to mispredict. */
  public static int less(long a, long b) {
    long difference = a - b;
    return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
  }

  /** Like {@link #less}, but cheaper for int keys, whose difference cannot overflow a long. */
  public int lessKey(long a, long b) {
    return wide ? less(a, b) : (int) ((a - b) >>> 63);
  }

  public HostKeys arrays() {
    return arrays;
  }

  public int size() {
    return wide ? longs.length : ints.length;
  }

  /** Returns zeroed entries of the same kind. */
  public Entries resized(int size) {
    return new Entries(HostKeys.allocate(arrays.type(), size, paired));
  }

  public long key(int row) {
    return wide ? longs[row] : ints[row];
  }

  /** Returns a row's value, or 0 if there are none. */
  public int value(int row) {
    return paired ? values[row] : 0;
  }

  public void set(int row, long key, int value) {
    if (wide) {
      longs[row] = key;
    } else {
      ints[row] = (int) key;
    }
    if (paired) {
      values[row] = value;
    }
  }

  /** Copies the rows from {@code first} to {@code end} to a place in other entries. */
  public void copyTo(int first, int end, Entries target, int at) {
    arrays.copyTo(first, target.arrays, at, end - first);
  }

  /** Copies rows on all the workers. */
  public void copyTo(Workers workers, int first, int end, Entries target, int at) {
    workers.forRanges(
        end - first, 1, (from, to) -> copyTo(first + from, first + to, target, at + from));
  }
}
