package dev.nearbench.gpu.internal.points;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Sizes;

/** Turns a caller's points into the vectors that a metric measures between, on the device. */
public final class Measurable {
  public static final Program CHECK = Program.of("points/check.cl", Program.SMALL_GROUP);
  public static final Program NORMALISE = Program.of("points/normalise.cl", Program.SMALL_GROUP);

  private static final int NONE = -1;

  private Measurable() {}

  /** Returns an index's data on the device, as {@link #of} makes it. */
  public static DeviceRows data(Gpu gpu, Buffers owner, Points points, Metric metric) {
    try (Buffers scratch = new Buffers(gpu)) {
      return of(gpu, owner, DeviceRows.of(gpu, scratch, points), metric, "data", 0);
    }
  }

  /** Checks and returns the corners of boxes. Those of windows may be infinite. */
  public static DeviceRows boxes(Gpu gpu, DeviceRows corners, boolean windows, int firstRow) {
    int dim = corners.dim() / 2;
    int sides = corners.count() * dim;
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer flag = scratch.words(1, NONE);
      gpu.launchOver(
          CHECK,
          "find_invalid_side",
          sides,
          corners.buffer(),
          sides,
          dim,
          Checks.cornerLimit(windows),
          flag);
      int bad = gpu.readInt(flag);
      if (bad != NONE) {
        float[] values = gpu.readFloats(corners.buffer(), bad, dim + 1);
        throw Checks.badBox(
            windows, firstRow + bad / (2 * dim), bad % (2 * dim), values[0], values[dim]);
      }
    }
    return corners;
  }

  /**
   * Returns the rows themselves, or for cosine their unit vectors, kept alive by {@code owner}.
   *
   * @param argument what to call the points when a row is refused
   * @param firstRow the caller's number for the first of these rows
   */
  public static DeviceRows of(
      Gpu gpu, Buffers owner, DeviceRows rows, Metric metric, String argument, int firstRow) {
    int dim = rows.dim();
    int coordinates = rows.count() * dim;
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer flag = scratch.words(1, NONE);
      float limit = Checks.coordinateLimit(metric, dim);
      gpu.launchOver(
          CHECK,
          "find_invalid",
          Sizes.ceilDiv(coordinates, 16),
          rows.buffer(),
          coordinates,
          limit,
          flag);
      int bad = gpu.readInt(flag);
      if (bad != NONE) {
        float value = gpu.readFloats(rows.buffer(), bad, 1)[0];
        throw Checks.badCoordinate(argument, (long) firstRow * dim + bad, dim, value, limit);
      }
      if (metric.kind() != Metric.Kind.COSINE) {
        return rows.share(owner);
      }
      if (!gpu.limits().float64()) {
        throw new UnsupportedOperationException(
            "cosine normalises in float64, which "
                + gpu.info().name()
                + " lacks; normalise the vectors yourself and use l2, which ranks them alike");
      }
      Buffer unit = owner.bytes((long) coordinates * Float.BYTES);
      gpu.launchOver(
          NORMALISE, "normalise", rows.count(), rows.buffer(), rows.count(), dim, unit, flag);
      int zero = gpu.readInt(flag);
      if (zero != NONE) {
        throw Checks.zeroVector(argument, firstRow + zero);
      }
      return new DeviceRows(unit, rows.count(), dim);
    }
  }
}
