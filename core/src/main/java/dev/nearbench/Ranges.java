package dev.nearbench;

/** The entries in each of several ranges, ascending by key and then in order of insertion. */
public interface Ranges {
  /** Returns the number of ranges. */
  int queries();

  /** Returns the number of entries in a range. */
  int count(int query);

  /** Returns the key of a range's entry, counted from 0. An int key is widened. */
  long key(int query, int entry);

  /** Returns the value of a range's entry. */
  int value(int query, int entry);
}
