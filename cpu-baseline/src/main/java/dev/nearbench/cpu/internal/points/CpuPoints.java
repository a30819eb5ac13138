package dev.nearbench.cpu.internal.points;

import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.HostPoints;
import dev.nearbench.internal.Lifetime;

/** Resident points on a Java backend: a private copy. */
public final class CpuPoints implements ResidentPoints {
  private final Workers owner;
  private final Lifetime lifetime;
  private final float[] coordinates;
  private final int dim;

  public CpuPoints(Workers owner, Lifetime backend, Points points) {
    this.owner = owner;
    lifetime = backend.child("resident data");
    coordinates = arrayOf(owner, points).clone();
    dim = points.dim();
  }

  /** Returns the coordinates, for reading, to the backend that {@code workers} belong to. */
  public static float[] arrayOf(Workers workers, Points points) {
    return points instanceof CpuPoints resident && resident.owner == workers
        ? resident.lifetime.use(() -> resident.coordinates)
        : HostPoints.arrayOf(points);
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
    return lifetime.use(coordinates::clone);
  }

  @Override
  public void close() {
    lifetime.close(() -> {});
  }
}
