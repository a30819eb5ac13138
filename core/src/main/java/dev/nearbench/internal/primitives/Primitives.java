package dev.nearbench.internal.primitives;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.ResidentKeys;

/**
 * A backend's building blocks. They trust their arguments, since only the conformance suite and the
 * harness call them from outside. Counts, flags and rows are int keys that are not negative.
 */
public interface Primitives {
  /** A backend that shows its primitives; all do. */
  interface Source {
    Primitives primitives();
  }

  static Primitives of(Backend backend) {
    return ((Source) backend).primitives();
  }

  /** Returns the sum of the counts. */
  long reduce(KeyArray counts);

  /** Returns the sum of the counts before each one, modulo 2^32. */
  ResidentKeys scan(KeyArray counts);

  /** Returns, in order, the rows whose flag is 1 rather than 0. */
  ResidentKeys compact(KeyArray flags);

  /** Merges two sorted arrays of one shape by Merge Path. The first wins ties. */
  ResidentKeys merge(KeyArray first, KeyArray second);

  /** Returns the keys and values at some rows. */
  ResidentKeys gather(KeyArray source, KeyArray rows);
}
