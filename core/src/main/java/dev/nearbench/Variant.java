package dev.nearbench;

/** Which form of an algorithm to run. Both give the same answer. */
public enum Variant {
  /** The fastest form. */
  TUNED,

  /** The steps of the algorithm's source. */
  PUBLISHED
}
