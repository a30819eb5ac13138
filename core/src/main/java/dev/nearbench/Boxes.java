package dev.nearbench;

/**
 * Closed boxes with sides along the axes. A box's id is its row, from 0.
 *
 * @param corners for each box, its lowest corner and then its highest; they may be resident
 */
public record Boxes(Points corners) {
  /** Checks that each row is two corners. Their values are checked by the call that uses them. */
  public Boxes {
    if (corners.dim() % 2 != 0) {
      throw new IllegalArgumentException(
          "a box has " + corners.dim() + " values; give its lowest corner and then its highest");
    }
  }

  /** Wraps an array of {@code 2 * dim} values a box, as {@link Points#of} does. */
  public static Boxes of(float[] corners, int dim) {
    return new Boxes(Points.of(corners, 2 * dim));
  }

  /** Returns the number of boxes. */
  public int size() {
    return corners.size();
  }

  /** Returns the number of axes. */
  public int dim() {
    return corners.dim() / 2;
  }
}
