package dev.nearbench;

/**
 * A growing, sorted collection of int or long keys with int values, which lives on one backend.
 * Repeated keys are all kept, in the order of their insertion.
 *
 * <p>It may be used from several threads; a query sees all of an insertion or none of it. Queries
 * must have the index's type of key, and any values of theirs are ignored. A range includes both of
 * its ends, and is empty if its low end is the greater.
 */
public interface KeyIndex extends AutoCloseable {
  /** Returns the type of the keys. */
  KeyType keyType();

  /** Returns the number of entries. */
  int size();

  /**
   * Adds a batch, in any order. If this throws, the index is as it was.
   *
   * @throws IllegalArgumentException if the batch has no values or keys of another type, or the
   *     index would hold more entries than a Java array can
   */
  void insert(KeyArray batch);

  /** Finds the value that was first inserted under each key. */
  Lookups lookup(KeyArray keys);

  /** Does the work of {@link #lookup}, and leaves the result on the backend. */
  Resident<Lookups> lookupResident(KeyArray keys);

  /** Counts the entries in each range. */
  int[] count(KeyArray lows, KeyArray highs);

  /** Does the work of {@link #count}, and leaves the result on the backend. */
  Resident<int[]> countResident(KeyArray lows, KeyArray highs);

  /**
   * Lists the entries in each range.
   *
   * @throws IllegalArgumentException if together they would not fit a Java array
   */
  Ranges report(KeyArray lows, KeyArray highs);

  /** Does the work of {@link #report}, and leaves the result on the backend. */
  Resident<Ranges> reportResident(KeyArray lows, KeyArray highs);

  /** Releases the index once running calls have ended. Further calls do nothing. */
  @Override
  void close();
}
