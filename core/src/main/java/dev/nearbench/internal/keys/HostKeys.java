package dev.nearbench.internal.keys;

import static java.util.Objects.requireNonNull;

import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * Keys in Java arrays.
 *
 * @param keys an array of int, long or float
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HostKeys(Object keys, int @Nullable [] values) implements KeySource {
  // Spelt out, since JDK 17 drops type annotations from a compact constructor.
  public HostKeys(Object keys, int @Nullable [] values) {
    this.keys = keys;
    this.values = values;
    int size = Array.getLength(keys);
    if (values != null && values.length != size) {
      throw new IllegalArgumentException(
          "there are " + size + " keys but " + values.length + " values");
    }
    if (keys.equals(values)) {
      throw new IllegalArgumentException("keys and values are the same array; copy one");
    }
  }

  /** Returns zeroed arrays. */
  public static HostKeys allocate(KeyType type, int size, boolean withValues) {
    Object keys =
        switch (type) {
          case INT -> new int[size];
          case LONG -> new long[size];
          case FLOAT -> new float[size];
        };
    return new HostKeys(keys, withValues ? new int[size] : null);
  }

  /** Returns the keys as Java arrays, or refuses them as resident on another backend. */
  public static HostKeys from(KeyArray keys) {
    if (requireNonNull(keys) instanceof HostKeys host) {
      return host;
    }
    throw new IllegalArgumentException(
        "the keys are resident on another backend; copy them out with copyTo");
  }

  /** Returns the target of a copy, if it has the shape of the source. */
  public static HostKeys targetFor(KeyArray source, KeyArray target) {
    if (target instanceof HostKeys host && describe(host).equals(describe(source))) {
      return host;
    }
    throw new IllegalArgumentException("the target must wrap Java arrays of " + describe(source));
  }

  /** Returns a copy in Java arrays of keys that are anywhere. */
  public static HostKeys copyOf(KeyArray source) {
    HostKeys copy = allocate(source.type(), source.size(), source.hasValues());
    if (source instanceof ResidentKeys resident) {
      resident.copyTo(copy);
    } else {
      ((KeySource) source).read(copy);
    }
    return copy;
  }

  @Override
  public KeyType type() {
    return keys instanceof int[]
        ? KeyType.INT
        : keys instanceof long[] ? KeyType.LONG : KeyType.FLOAT;
  }

  @Override
  public int size() {
    return Array.getLength(keys);
  }

  @Override
  public boolean hasValues() {
    return values != null;
  }

  @Override
  public void read(HostKeys target) {
    copyTo(0, target, 0, size());
  }

  /** Returns an integer key, or a float key's raw bits. */
  public long bits(int row) {
    return keys instanceof int[] ints
        ? ints[row]
        : keys instanceof long[] longs
            ? longs[row]
            : Float.floatToRawIntBits(((float[]) keys)[row]);
  }

  public void setBits(int row, long bits) {
    if (keys instanceof int[] ints) {
      ints[row] = (int) bits;
    } else if (keys instanceof long[] longs) {
      longs[row] = bits;
    } else {
      ((float[]) keys)[row] = Float.intBitsToFloat((int) bits);
    }
  }

  public int value(int row) {
    return requireNonNull(values)[row];
  }

  /** Returns the same keys without their values. */
  public HostKeys keysOnly() {
    return new HostKeys(keys, null);
  }

  /** Copies rows, with their values if both sides have them. */
  public void copyTo(int first, HostKeys target, int at, int count) {
    System.arraycopy(keys, first, target.keys, at, count);
    if (values != null && target.values != null) {
      System.arraycopy(values, first, target.values, at, count);
    }
  }

  private static String describe(KeyArray keys) {
    return keys.size()
        + " "
        + keys.type()
        + " keys "
        + (keys.hasValues() ? "with" : "without")
        + " values";
  }
}
