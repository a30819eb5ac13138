package dev.nearbench.internal.primitives;

import dev.nearbench.internal.keys.KeySource;

/**
 * An engine's building blocks, one call at a time. They trust their arguments, since only the
 * conformance suite and the harness call them from outside. Counts, flags and rows are int keys
 * that are not negative. The caller releases each result.
 */
public interface Primitives {
  /** Returns the sum of the counts. */
  long reduce(KeySource counts);

  /** Returns the sum of the counts before each one, modulo 2^32. */
  KeySource scan(KeySource counts);

  /** Returns, in order, the rows whose flag is 1 rather than 0. */
  KeySource compact(KeySource flags);

  /** Merges two sorted arrays of one shape by Merge Path. The first wins ties. */
  KeySource merge(KeySource first, KeySource second);

  /** Returns the keys and values at some rows. */
  KeySource gather(KeySource source, KeySource rows);
}
