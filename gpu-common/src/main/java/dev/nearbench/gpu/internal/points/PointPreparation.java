package dev.nearbench.gpu.internal.points;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.DeviceLimitException;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.UnitVectors;
import dev.nearbench.internal.rows.RowSource;

/** Turns a caller's points into the vectors that a metric measures between, on the device. */
public final class PointPreparation {
  public static final Program CHECK = Program.of("points/check.cl", Program.SMALL_GROUP);
  public static final Program NORMALISE = Program.of("points/normalise.cl", Program.SMALL_GROUP);

  private static final String DATA = "data";
  private static final int NONE = -1;

  private PointPreparation() {}

  /** Returns an index's data on the device, as {@link #of} makes it. */
  public static DeviceRows data(Gpu gpu, Buffers owner, RowSource points, Metric metric) {
    try (Buffers scratch = new Buffers(gpu)) {
      return of(gpu, owner, DeviceRows.of(gpu, scratch, points), metric, DATA, 0);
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
    if (!windows && !gpu.limits().subnormals()) {
      TinyRows.refuse(gpu, corners, Score.LINF);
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
      Buffer report = scratch.words(2, NONE);
      float limit = CoordinateChecks.limit(metric, dim);
      gpu.launchOver(
          CHECK,
          "find_invalid",
          Sizes.ceilDiv(coordinates, 16),
          rows.buffer(),
          coordinates,
          limit,
          Float.MIN_NORMAL,
          report);
      int[] reported = gpu.readInts(report, 2);
      int bad = reported[0];
      if (bad != NONE) {
        float value = gpu.readFloats(rows.buffer(), bad, 1)[0];
        throw CoordinateChecks.badCoordinate(
            argument, (long) firstRow * dim + bad, dim, value, limit);
      }
      // A build option in the environment can make a driver flush subnormals against its promise.
      boolean subnormals = gpu.limits().subnormals() && reported[1] != 0;
      Buffer prepared =
          switch (MetricDefinition.of(metric).preparation()) {
            case NONE -> {
              if (!subnormals && argument.equals(DATA)) {
                TinyRows.refuse(gpu, rows, Score.of(metric));
              }
              yield owner.hold(rows.buffer().share());
            }
            case EMBEDDING -> throw MetricDefinition.notForEngines(metric);
            case UNIT_LENGTH -> {
              if (rows.prepared()) {
                yield owner.hold(rows.buffer().share());
              }
              Buffer unit = owner.bytes((long) coordinates * Float.BYTES);
              int zero =
                  gpu.limits().float64() && subnormals
                      ? normaliseOnDevice(gpu, rows, unit, report)
                      : normaliseOnHost(gpu, rows, unit);
              if (zero != NONE) {
                throw CoordinateChecks.zeroVector(argument, firstRow + zero);
              }
              yield unit;
            }
          };
      return new DeviceRows(prepared, rows.count(), dim, true);
    }
  }

  /** Returns the first zero vector, or {@link #NONE}, which {@code flag} must start as. */
  private static int normaliseOnDevice(Gpu gpu, DeviceRows rows, Buffer unit, Buffer flag) {
    gpu.launchOver(
        NORMALISE, "normalise", rows.count(), rows.buffer(), rows.count(), rows.dim(), unit, flag);
    return gpu.readInt(flag);
  }

  /** Normalises on the host, for a device whose arithmetic cannot give the contract's bits. */
  private static int normaliseOnHost(Gpu gpu, DeviceRows rows, Buffer unit) {
    int dim = rows.dim();
    float[] coordinates = gpu.readFloats(rows.buffer(), 0, rows.count() * dim);
    for (int row = 0; row < rows.count(); row++) {
      if (!UnitVectors.normalise(coordinates, row * dim, dim, coordinates)) {
        return row;
      }
    }
    gpu.upload(coordinates, 0, coordinates.length, unit);
    return NONE;
  }

  /**
   * Refuses data so near the origin that a device which flushes subnormal numbers to zero, as
   * OpenCL allows and Apple's GPUs do, would take distinct points for copies of each other.
   */
  private static final class TinyRows {
    /** Coordinates this large are 2^-126 apart or more, so a gap between them is normal. */
    private static final float MIN_FOR_GAPS = 0x1p-103f;

    /** Coordinates this large are 2^-63 apart or more, so the square of a gap is normal. */
    private static final float MIN_FOR_SQUARES = 0x1p-40f;

    private TinyRows() {}

    static void refuse(Gpu gpu, DeviceRows rows, Score score) {
      refuse(gpu, rows, MIN_FOR_GAPS, 0);
      boolean multiplies =
          switch (score) {
            case L2, INNER_PRODUCT -> true;
            case L1, LINF, LP -> false;
          };
      if (multiplies) {
        // A single such row is usually the origin itself, with rounding noise.
        refuse(gpu, rows, MIN_FOR_SQUARES, 1);
      }
    }

    private static void refuse(Gpu gpu, DeviceRows rows, float minMagnitude, int allowed) {
      try (Buffers scratch = new Buffers(gpu)) {
        Buffer counter = scratch.words(1, 0);
        gpu.launchOver(
            CHECK,
            "count_tiny_rows",
            rows.count(),
            rows.buffer(),
            rows.count(),
            rows.dim(),
            minMagnitude,
            counter);
        int tiny = gpu.readInt(counter);
        if (tiny > allowed) {
          throw new DeviceLimitException(
              gpu.info().name()
                  + " flushes subnormal numbers to zero, so it cannot measure the "
                  + tiny
                  + " data rows whose coordinates are all below "
                  + minMagnitude
                  + "; scale the data up, or use cpu-parallel");
        }
      }
    }
  }
}
