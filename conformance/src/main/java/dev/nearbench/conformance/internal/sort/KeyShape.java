package dev.nearbench.conformance.internal.sort;

import dev.nearbench.KeyType;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.keys.HostKeys;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Seeded keys, in the shapes that tell sorts apart. */
public enum KeyShape {
  /** Integers over their whole range, and floats in [0, 1). */
  UNIFORM,
  /** Around zero; sigma is 1 for floats, and a sixteenth of the range for integers. */
  GAUSSIAN,
  SORTED,
  REVERSED,
  EQUAL,
  /** Sixteen uniform keys, in random order. */
  FEW_DISTINCT;

  /** Returns the value that goes with a row. It is negative, to expose any careless widening. */
  public static int valueOf(int row) {
    return ~row;
  }

  /** Returns the row that a value came from. */
  public static int rowOf(int value) {
    return ~value;
  }

  /** Returns keys, with each row's {@link #valueOf} if values are wanted. */
  public HostKeys keys(KeyType type, int size, boolean withValues, long seed) {
    HostKeys keys = HostKeys.allocate(type, size, withValues);
    IntStream.range(0, size)
        .parallel()
        .forEach(row -> keys.setBits(row, bits(type, row, size, seed)));
    if (keys.values() != null) {
      Arrays.parallelSetAll(keys.values(), KeyShape::valueOf);
    }
    return keys;
  }

  private long bits(KeyType type, int row, int size, long seed) {
    long random = Seeds.bits(seed, 0, row);
    long step = Long.divideUnsigned(-1, size);
    return switch (this) {
      case UNIFORM -> spread(type, random);
      case GAUSSIAN -> gaussian(type, random);
      case SORTED -> spread(type, step * row);
      case REVERSED -> spread(type, step * (size - 1 - row));
      case EQUAL -> spread(type, Seeds.bits(seed, 1, 0));
      case FEW_DISTINCT -> spread(type, Seeds.bits(seed, 1, (int) (random & 15)));
    };
  }

  /** Maps 64 unsigned bits, in order, onto the type's uniform range. */
  private static long spread(KeyType type, long position) {
    return switch (type) {
      case INT -> (position + Long.MIN_VALUE) >> 32;
      case LONG -> position + Long.MIN_VALUE;
      case FLOAT -> Float.floatToRawIntBits((position >>> 40) * 0x1p-24f);
    };
  }

  /** The Box-Muller transform. */
  private static long gaussian(KeyType type, long random) {
    double radius = Math.sqrt(-2 * StrictMath.log(((random >>> 32) + 1) * 0x1p-32));
    double normal = radius * StrictMath.cos(Math.PI * (int) random * 0x1p-31);
    return switch (type) {
      case INT -> (int) (normal * 0x1p28);
      case LONG -> (long) (normal * 0x1p60);
      case FLOAT -> Float.floatToRawIntBits((float) normal);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
