package dev.nearbench;

/**
 * Each object's nearest pivots, in order: what a permutation index knows beyond the data. It
 * belongs to no backend. Immutable, and equal to another with the same content. Users do not
 * implement it.
 */
public interface Permutations {
  /** Returns the number of objects. */
  int size();

  /** Returns the metric that ranked the pivots. */
  Metric metric();

  /** Returns the id of each pivot, in a new array. */
  int[] pivots();

  /** Returns how many pivots each object lists. */
  int prefixLength();

  /**
   * Returns an object's nearest pivots as places in {@link #pivots}, the earlier first among
   * equals.
   */
  int[] prefix(int id);
}
