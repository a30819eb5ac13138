package dev.nearbench.internal.keys;

import dev.nearbench.KeyArray;

/**
 * Keys as engines take them: {@link HostKeys} in Java arrays, or keys in the engine's own device.
 */
public interface KeySource extends KeyArray {
  /** Copies all keys and values into arrays of the same shape. */
  void read(HostKeys target);

  /** Frees memory that the garbage collector does not manage. */
  default void release() {}
}
