package dev.nearbench.internal;

import java.util.Optional;

/** The argument checks and their messages, so that every backend refuses the same input alike. */
public final class Checks {
  /** The longest array that every JVM allocates. */
  public static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  private Checks() {}

  /** Throws if there is a reason to refuse an argument. */
  public static void refuse(Optional<String> reason) {
    if (reason.isPresent()) {
      throw new IllegalArgumentException(reason.get());
    }
  }

  public static void wholeRows(int coordinates, int dim) {
    if (dim < 1) {
      throw new IllegalArgumentException("dim is " + dim + "; use at least 1");
    }
    if (coordinates % dim != 0) {
      throw new IllegalArgumentException(
          coordinates + " coordinates are not a whole number of rows of dim " + dim);
    }
  }

  /** Returns the coordinates of some rows, if one array or one buffer of a device can hold them. */
  public static int arrayLength(long rows, int dim) {
    if (rows * dim > MAX_ARRAY) {
      throw new IllegalArgumentException(
          rows
              + " points of dimension "
              + dim
              + " have over "
              + MAX_ARRAY
              + " coordinates, which is more than this work takes at once; use fewer");
    }
    return (int) rows * dim;
  }

  public static void notEmpty(long rows) {
    if (rows == 0) {
      throw new IllegalArgumentException("data is empty; it needs at least one point");
    }
  }

  /** Returns the largest valid magnitude of a box's coordinate. Only a window may be unbounded. */
  public static float cornerLimit(boolean window) {
    return window ? Float.POSITIVE_INFINITY : Float.MAX_VALUE;
  }

  /** Describes a box whose sides on an axis are out of order, or not within the limit. */
  public static IllegalArgumentException badBox(
      boolean window, long row, int axis, Number low, Number high) {
    return new BadRowException(
        window ? "windows" : "data",
        row,
        "runs from "
            + low
            + " to "
            + high
            + " on axis "
            + axis
            + (low.doubleValue() > high.doubleValue()
                ? "; give the lowest corner first"
                : window ? "; sides must be numbers" : "; sides must be finite"));
  }
}
