package dev.nearbench.gpu.internal.points;

import dev.nearbench.ResidentPoints;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Lifetime;

/** Points that a user has made resident. */
public final class GpuPoints implements ResidentPoints {
  private final Gpu gpu;
  private final Lifetime backend;
  private final Lifetime lifetime;
  private final DeviceRows rows;

  public GpuPoints(Gpu gpu, Lifetime backend, DeviceRows rows) {
    this.gpu = gpu;
    this.backend = backend;
    this.lifetime = backend.child("resident data");
    this.rows = rows;
  }

  @Override
  public int size() {
    return rows.count();
  }

  @Override
  public int dim() {
    return rows.dim();
  }

  @Override
  public float[] toArray() {
    try (Buffers held = new Buffers(gpu)) {
      Buffer buffer = share(held).buffer();
      return backend.use(() -> gpu.exclusively(() -> gpu.readFloats(buffer, 0, size() * dim())));
    }
  }

  @Override
  public void close() {
    lifetime.close(rows.buffer()::close);
  }

  boolean isOn(Gpu other) {
    return gpu == other;
  }

  DeviceRows share(Buffers owner) {
    return lifetime.use(() -> rows.share(owner));
  }
}
