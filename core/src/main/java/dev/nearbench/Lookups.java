package dev.nearbench;

/** The answers to item queries, in the order of the queries. */
public interface Lookups {
  /** Returns the number of queries. */
  int queries();

  /** Returns whether the index held a query's key. */
  boolean found(int query);

  /**
   * Returns the value that was first inserted under a query's key.
   *
   * @throws java.util.NoSuchElementException if the key was not found
   */
  int value(int query);
}
