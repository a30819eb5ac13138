package dev.nearbench;

/** The order in which a {@link KeyIndex} works through queries. Answers keep the given order. */
public enum QueryOrder {
  /** As they are given. */
  AS_GIVEN,

  /** Sorted first, so that neighbouring queries read neighbouring entries. */
  SORTED
}
