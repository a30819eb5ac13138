package dev.nearbench.internal.keys;

import dev.nearbench.KeyArray;

/** Keys as engines take them: {@link HostKeys}, or keys in the engine's own device memory. */
public interface KeySource extends KeyArray {
  /** Copies all keys and values into arrays of the same shape. */
  void read(HostKeys target);

  /** Frees memory that the garbage collector does not manage. */
  default void release() {}
}
