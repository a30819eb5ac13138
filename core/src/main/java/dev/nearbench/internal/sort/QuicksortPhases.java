package dev.nearbench.internal.sort;

import dev.nearbench.Variant;

/** The phases that quicksort marks, as its source names them. */
public final class QuicksortPhases {
  public static final String INITIALISE = "initialise";
  public static final String PREPROCESS = "preprocess";
  public static final String REPOSITION = "reposition";
  public static final String FINAL_SORT = "final-sort";

  private QuicksortPhases() {}

  /**
   * Returns the most pivots that a segment gets. 127 pivots make 255 buckets, those of equal keys
   * included, so a bucket's number fits a byte.
   */
  public static int maxPivots(Variant variant) {
    return switch (variant) {
      case PUBLISHED -> 1;
      case TUNED -> 127;
    };
  }
}
