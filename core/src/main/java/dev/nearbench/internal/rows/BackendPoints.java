package dev.nearbench.internal.rows;

import dev.nearbench.ResidentPoints;
import dev.nearbench.internal.Lifetime;

/** Points that a user has made resident: rows in one backend's memory, which only it may use. */
public final class BackendPoints extends SourcePoints implements ResidentPoints {
  private final Lifetime owner;
  private final Lifetime lifetime;
  private final Runnable release;

  /** Takes over rows that the backend with this lifetime has stored. */
  public BackendPoints(Lifetime backend, RowSource rows, Frame frame) {
    super(rows, frame);
    owner = backend;
    lifetime = backend.child("resident data");
    release = rows::release;
  }

  @Override
  public RowSource sharedRows(Frame target) {
    throw new IllegalArgumentException(
        "the points are resident on another backend; pass Points.of(points.toArray(), dim)");
  }

  @Override
  public RowSource rowsOn(Lifetime backend, Frame target) {
    return backend == owner
        ? lifetime.use(() -> super.rowsOn(backend, target))
        : sharedRows(target);
  }

  @Override
  public float[] toArray() {
    return lifetime.use(super::toArray);
  }

  @Override
  public void close() {
    lifetime.close(release);
  }
}
