package dev.nearbench.internal.metric;

/** The vectors that cosine distance is measured between. */
public final class UnitVectors {
  private UnitVectors() {}

  /** Writes the unit vector at the same place in {@code unit}, or returns false if it is zero. */
  public static boolean normalise(float[] coordinates, int start, int dim, float[] unit) {
    double squared = 0;
    for (int i = start; i < start + dim; i++) {
      squared += (double) coordinates[i] * coordinates[i];
    }
    if (squared == 0) {
      return false;
    }
    double length = Math.sqrt(squared);
    for (int i = start; i < start + dim; i++) {
      unit[i] = (float) (coordinates[i] / length);
    }
    return true;
  }
}
