package dev.nearbench.gpu.internal.float64;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.rows.RowSource;

/**
 * Keeps float64 rows on the device if it can compute with them and they take at most a quarter of
 * it.
 */
public final class GpuFloat64Store extends Float64Store {
  public static final Program ROUND = Program.of("float64/round.cl", Program.SMALL_GROUP);

  private static final int NONE = -1;

  private final Gpu gpu;

  public GpuFloat64Store(Gpu gpu, Workers workers) {
    super(workers);
    this.gpu = gpu;
  }

  @Override
  public RowSource copy(RowSource rows) {
    long bytes = rows.size() * rows.dim() * Double.BYTES;
    return gpu.limits().float64()
            && bytes <= Math.min(gpu.limits().allocationBytes(), gpu.memory().usableBytes() / 4)
            && (rows instanceof ResidentDoubles || bytes <= gpu.memory().freeBytes() / 2)
        ? gpu.buildOwned(owner -> ResidentDoubles.of(gpu, owner, rows))
        : super.copy(rows);
  }

  @Override
  public RowSource round(RowSource data, Rounding rounding, Float64Metric metric) {
    return data instanceof ResidentDoubles resident
        ? gpu.buildOwned(
            owner ->
                new ResidentRows(
                    gpu,
                    round(
                        gpu,
                        owner,
                        new Batch(data, resident.buffer(), 0, 0, data.count()),
                        rounding,
                        metric,
                        "data")))
        : super.round(data, rounding, metric);
  }

  /**
   * Some rows of a source, on the device.
   *
   * @param first the number in the source of the first of them
   * @param firstInBuffer its number in the buffer
   */
  record Batch(RowSource source, Buffer buffer, int first, int firstInBuffer, int count) {}

  /** Checks and rounds rows. */
  static DeviceRows round(
      Gpu gpu,
      Buffers owner,
      Batch rows,
      Rounding rounding,
      Float64Metric metric,
      String argument) {
    int values = rows.count() * rounding.dim();
    int width = metric.width();
    Buffer rounded = owner.bytes((long) values * Float.BYTES);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer firstBad = scratch.words(1, NONE);
      gpu.launchEach(
          ROUND,
          "round_rows",
          values,
          rows.buffer(),
          rows.firstInBuffer(),
          width,
          values,
          rounding.dim(),
          ResidentDoubles.upload(gpu, scratch, rounding.origin(), 0, rounding.dim()),
          rounding.scale(),
          rounding.floor(),
          rounding.limit(),
          metric.limit(),
          rounded,
          firstBad);
      int bad = gpu.readInt(firstBad);
      if (bad != NONE) {
        int at = rows.first() * width + bad;
        throw CoordinateChecks.badCoordinate(
            argument, at, width, rows.source().doubles()[at], metric.limit());
      }
    }
    return new DeviceRows(rounded, rows.count(), rounding.dim(), false);
  }
}
