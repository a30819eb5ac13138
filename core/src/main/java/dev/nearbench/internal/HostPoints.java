package dev.nearbench.internal;

import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;

/** Points in a Java array, which library code reads in place and never writes. */
public final class HostPoints implements Points {
  private final float[] coordinates;
  private final int dim;

  public HostPoints(float[] coordinates, int dim) {
    if (dim < 1) {
      throw new IllegalArgumentException("dim is " + dim + "; use at least 1");
    }
    if (coordinates.length % dim != 0) {
      throw new IllegalArgumentException(
          coordinates.length + " coordinates are not a whole number of rows of dim " + dim);
    }
    this.coordinates = coordinates;
    this.dim = dim;
  }

  /** Returns the coordinates of points that are not resident on the calling backend. */
  public static float[] arrayOf(Points points) {
    if (points instanceof ResidentPoints) {
      throw new IllegalArgumentException(
          "the points are resident on another backend; pass Points.of(points.toArray(), dim)");
    }
    return points instanceof HostPoints host ? host.coordinates : points.toArray();
  }

  @Override
  public int size() {
    return coordinates.length / dim;
  }

  @Override
  public int dim() {
    return dim;
  }

  @Override
  public float[] toArray() {
    return coordinates.clone();
  }
}
