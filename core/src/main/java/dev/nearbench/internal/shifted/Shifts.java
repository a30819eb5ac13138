package dev.nearbench.internal.shifted;

import dev.nearbench.internal.Checks;

/**
 * The rounds of shifted sorting. One factor scales the data into three quarters of a grid, and each
 * round moves it along the diagonal, by less than the quarter that is left.
 */
public record Shifts(int dim, int rounds) {
  public static final int DEFAULT_ROUNDS = 5;
  public static final int MAX_ROUNDS = 32;

  public Shifts {

    checkRounds(rounds);
  }

  public static int checkRounds(int rounds) {
    if (rounds < 1 || rounds > MAX_ROUNDS) {
      throw new IllegalArgumentException("shifts is " + rounds + "; use 1 to " + MAX_ROUNDS);
    }
    return rounds;
  }

  /** Returns the rows of all rounds together, if they can be numbered. */
  public int rows(int points) {
    if ((long) points * rounds > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          points + " points are too many for " + rounds + " shifts; use fewer, or kd-tree");
    }
    return points * rounds;
  }

  /** Returns the bits of a Morton code that each axis gets. */
  public int bits() {
    return Math.min(Integer.SIZE - 1, Long.SIZE / dim);
  }

  /** Returns the last cell before shifting. Queries outside the data's cube are moved onto it. */
  public float top() {
    return 3 << (bits() - 2);
  }

  /** Returns the cells to a unit of length, given the data's lowest and then its highest corner. */
  public float scale(float[] bounds) {
    double extent = 0;
    for (int axis = 0; axis < dim; axis++) {
      extent = Math.max(extent, (double) bounds[dim + axis] - bounds[axis]);
    }
    return (float) Math.min(top() / extent, Float.MAX_VALUE);
  }

  /**
   * Returns the shift between rounds, in cells. An odd divisor keeps the rounds' cell boundaries
   * from coinciding.
   */
  public int step() {
    return (1 << (bits() - 2)) / (rounds | 1);
  }
}
