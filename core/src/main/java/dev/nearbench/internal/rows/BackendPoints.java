package dev.nearbench.internal.rows;

import dev.nearbench.ResidentPoints;
import dev.nearbench.internal.Lifetime;

/** Points that a user has made resident: rows in one backend's memory, which only it may use. */
public final class BackendPoints extends SourcePoints implements ResidentPoints {
  private final Lifetime owner;
  private final Lifetime lifetime;
  private final Runnable release;

  /** Takes over rows that the backend with this lifetime has stored. */
  public BackendPoints(Lifetime backend, RowSource rows, RowMetadata metadata) {
    super(rows, metadata);
    owner = backend;
    lifetime = backend.child("resident data");
    release = rows::release;
  }

  @Override
  public RowSource sharedRows() {
    throw new IllegalArgumentException(
        "the points are resident on another backend; pass Points.of(points.toArray(), dim)");
  }

  @Override
  public RowSource rowsOn(Lifetime backend) {
    return backend == owner ? lifetime.use(() -> super.rowsOn(backend)) : sharedRows();
  }

  @Override
  public float[] toArray() {
    return lifetime.use(super::toArray);
  }

  @Override
  public double[] toDoubleArray() {
    return lifetime.use(super::toDoubleArray);
  }

  @Override
  public void close() {
    lifetime.close(release);
  }
}
