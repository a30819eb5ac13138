package dev.nearbench.gpu.internal.points;

import dev.nearbench.Points;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.HostPoints;

/** Points in a buffer, row after row. Whoever allocated the buffer releases it. */
public record DeviceRows(Buffer buffer, int count, int dim) {
  /** Copies some rows of a Java array to the device. */
  public static DeviceRows upload(
      Gpu gpu, Buffers owner, float[] coordinates, int dim, int first, int count) {
    Buffer buffer = owner.bytes((long) count * dim * Float.BYTES);
    gpu.upload(coordinates, first * dim, count * dim, buffer);
    return new DeviceRows(buffer, count, dim);
  }

  /** Returns the points on the device: a share in them if they are resident, or else a copy. */
  public static DeviceRows of(Gpu gpu, Buffers owner, Points points) {
    return points instanceof GpuPoints resident && resident.isOn(gpu)
        ? resident.share(owner)
        : upload(gpu, owner, HostPoints.arrayOf(points), points.dim(), 0, points.size());
  }

  /** Returns the same rows, kept alive by another owner too. */
  public DeviceRows share(Buffers owner) {
    return new DeviceRows(owner.hold(buffer.share()), count, dim);
  }
}
