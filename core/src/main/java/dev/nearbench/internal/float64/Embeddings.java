package dev.nearbench.internal.float64;

/**
 * Writes the prepared rows that {@link Float64Metric} lays out. Each method returns false for a row
 * that is not valid. StrictMath gives the same bits on every JVM.
 */
final class Embeddings {
  private Embeddings() {}

  static boolean unitVector(double[] given, int from, int dim, double[] prepared, int to) {
    double largest = 0;
    for (int axis = 0; axis < dim; axis++) {
      largest = Math.max(largest, Math.abs(given[from + axis]));
    }
    // Scaling by a power of two changes no digit, and keeps the squares in range.
    double scale = Math.scalb(1.0, -Math.getExponent(largest));
    double squared = 0;
    for (int axis = 0; axis < dim; axis++) {
      double scaled = given[from + axis] * scale;
      squared += scaled * scaled;
    }
    double length = Math.sqrt(squared);
    for (int axis = 0; axis < dim; axis++) {
      prepared[to + axis] = given[from + axis] * scale / length;
    }
    return largest > 0 && Double.isFinite(largest);
  }

  static boolean sphere(double[] given, int from, double[] prepared, int to) {
    double latitude = given[from];
    double longitude = given[from + 1];
    double fromAxis = sine(latitude, 1);
    prepared[to] = fromAxis * sine(longitude, 1);
    prepared[to + 1] = fromAxis * sine(longitude, 0);
    prepared[to + 2] = sine(latitude, 0);
    prepared[to + 3] = latitude;
    prepared[to + 4] = longitude;
    return isOnEarth(latitude, longitude);
  }

  static boolean isOnEarth(double latitude, double longitude) {
    return Math.abs(latitude) <= 90 && longitude >= -180 && longitude <= 360;
  }

  /** An axis that wraps becomes a circle with the period as its circumference. */
  static boolean torus(
      double[] given, int from, double[] periods, double[] prepared, int to, int wrappedTo) {
    int at = to;
    for (int axis = 0; axis < periods.length; axis++) {
      double value = given[from + axis];
      double period = periods[axis];
      if (!Double.isFinite(value)) {
        return false;
      }
      if (Double.isFinite(period)) {
        value = wrap(value, period);
        double radius = period / (2 * Math.PI);
        prepared[at++] = radius * StrictMath.cos(value / radius);
        prepared[at++] = radius * StrictMath.sin(value / radius);
      } else {
        prepared[at++] = value;
      }
      prepared[wrappedTo + axis] = value;
    }
    return true;
  }

  private static double wrap(double value, double period) {
    if (value >= 0 && value < period) {
      return value;
    }
    double remainder = value % period;
    double wrapped = remainder < 0 ? remainder + period : remainder;
    return wrapped < period ? wrapped : 0;
  }

  /**
   * Returns the sine of an angle plus some quarter turns. The angle is reduced in degrees, which is
   * exact, so that longitudes -180 and 180 are one place, as are all longitudes at a pole.
   */
  private static double sine(double degrees, int quarterTurns) {
    double quarters = Math.floor(degrees / 90 + 0.5);
    double rest = Math.toRadians(degrees - 90 * quarters);
    int quadrant = ((int) quarters + quarterTurns) & 3;
    double value = quadrant % 2 == 0 ? StrictMath.sin(rest) : StrictMath.cos(rest);
    return quadrant < 2 ? value : -value;
  }
}
