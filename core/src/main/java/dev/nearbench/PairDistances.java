package dev.nearbench;

import java.util.Objects;

/**
 * The distance of every pair of some objects, for clustering what has no coordinates. Immutable.
 */
public final class PairDistances {
  /** The most objects whose pairs fit a Java array. */
  public static final int MAX_OBJECTS = 65_536;

  /** The longest distance, which keeps rho * delta finite. */
  public static final float LONGEST = 1e28f;

  private final int size;
  private final float[] pairs;

  private PairDistances(int size, float[] pairs) {
    this.size = size;
    this.pairs = pairs;
  }

  /**
   * Copies the distances of the pairs (0, 1), (0, 2) .. (0, n - 1), (1, 2) and so on, which is the
   * order of SciPy's {@code pdist}.
   *
   * @throws IllegalArgumentException if there are not n (n - 1) / 2, or one is not from 0 to 1e28
   */
  public static PairDistances of(int n, float[] distances) {
    if (n < 1 || distances.length != (long) n * (n - 1) / 2) {
      throw new IllegalArgumentException(
          distances.length + " distances are not one for each pair of " + n + " objects");
    }
    float[] pairs = new float[distances.length];
    for (int i = 0, at = 0; i < n; i++) {
      for (int j = i + 1; j < n; j++, at++) {
        // The sum turns -0 into 0, whose bits order as a distance's must.
        pairs[at] = distances[at] + 0f;
        if (!(pairs[at] >= 0 && pairs[at] <= LONGEST)) {
          throw new IllegalArgumentException(
              "the distance of rows "
                  + i
                  + " and "
                  + j
                  + " is "
                  + pairs[at]
                  + "; use 0 to "
                  + LONGEST);
        }
      }
    }
    return new PairDistances(n, pairs);
  }

  /** Returns where {@link #of} takes the distance of two different objects from. */
  public static int place(int n, int i, int j) {
    long lower = Math.min(i, j);
    return (int) (lower * (2L * n - lower - 3) / 2 + Math.max(i, j) - 1);
  }

  /** Returns the number of objects. */
  public int size() {
    return size;
  }

  /** Returns the distance of two objects, which is 0 for one and the same. */
  public float distance(int i, int j) {
    return Objects.checkIndex(i, size) == Objects.checkIndex(j, size)
        ? 0
        : pairs[place(size, i, j)];
  }
}
