package dev.nearbench;

/** How a {@link KeyIndex} joins a batch to the sorted entries that it must go among. */
public enum Insertion {
  /** Sort the batch alone, and merge it in. */
  MERGE,

  /** Put them together, and sort them all again. */
  RESORT
}
