package dev.nearbench;

import static java.util.Objects.requireNonNull;

import dev.nearbench.internal.keys.HostKeys;

/**
 * Keys of one type, with or without an int value each. The factories wrap arrays without copying
 * them; only sorting writes to them, and the library keeps no hold on them once a call returns.
 */
public interface KeyArray {
  /** Wraps int keys. */
  static KeyArray of(int[] keys) {
    return new HostKeys(keys, null);
  }

  /** Wraps int keys and as many values. */
  static KeyArray of(int[] keys, int[] values) {
    return new HostKeys(keys, requireNonNull(values));
  }

  /** Wraps long keys. */
  static KeyArray of(long[] keys) {
    return new HostKeys(keys, null);
  }

  /** Wraps long keys and as many values. */
  static KeyArray of(long[] keys, int[] values) {
    return new HostKeys(keys, requireNonNull(values));
  }

  /** Wraps float keys. */
  static KeyArray of(float[] keys) {
    return new HostKeys(keys, null);
  }

  /** Wraps float keys and as many values. */
  static KeyArray of(float[] keys, int[] values) {
    return new HostKeys(keys, requireNonNull(values));
  }

  /** Returns the type of the keys. */
  KeyType type();

  /** Returns the number of keys. */
  int size();

  /** Returns whether each key has a value. */
  boolean hasValues();
}
