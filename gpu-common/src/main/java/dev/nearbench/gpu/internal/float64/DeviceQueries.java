package dev.nearbench.gpu.internal.float64;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowSource;
import java.util.stream.Stream;

/**
 * A batch of float64 queries on the device, beside the float64 data that they are scored against.
 *
 * @param firstRow the row in {@code queries} of the batch's first query
 * @param rounded the batch as an engine takes it
 */
public record DeviceQueries(
    Program program,
    Buffer queries,
    int firstRow,
    Buffer data,
    Buffer origin,
    Buffer periods,
    DeviceRows rounded,
    Float64Metric metric,
    double scale) {
  /** What a float64 operation costs on a consumer card, in float32 operations. */
  private static final int FLOAT64_COST = 64;

  /**
   * Ranking compares each candidate of a query with all the others, so longer lists go to the host.
   */
  public static final int MAX_CANDIDATES = 2048;

  /**
   * Returns whether the device can score against these rows. Devices do not agree on the bits of a
   * general Lp.
   */
  public static boolean canScore(RoundedRows data) {
    return data.rows() instanceof ResidentDoubles && Score.of(data.metric().metric()) != Score.LP;
  }

  public static Program program(Metric metric) {
    Program program =
        Program.of("float64/rescore.cl", Program.SMALL_GROUP, Score.of(metric).define());
    return metric.kind() == Metric.Kind.PERIODIC ? program.with("PERIODIC") : program;
  }

  /** Uploads some prepared queries unless they are resident, and checks and rounds them. */
  public static DeviceQueries of(
      Gpu gpu, Buffers owner, RoundedRows data, RowSource queries, int first, int count) {
    Float64Metric metric = data.metric();
    int width = metric.width();
    GpuFloat64Store.Batch batch =
        queries instanceof ResidentDoubles resident
            ? new GpuFloat64Store.Batch(
                queries, owner.hold(resident.buffer().share()), first, first, count)
            : new GpuFloat64Store.Batch(
                queries,
                ResidentDoubles.upload(gpu, owner, queries.doubles(), first * width, count * width),
                first,
                0,
                count);
    Rounding rounding = data.rounding();
    return new DeviceQueries(
        program(metric.metric()),
        batch.buffer(),
        batch.firstInBuffer(),
        ((ResidentDoubles) data.rows()).buffer(),
        ResidentDoubles.upload(gpu, owner, rounding.origin(), 0, rounding.dim()),
        ResidentDoubles.upload(gpu, owner, metric.periods(), 0, metric.periods().length),
        GpuFloat64Store.round(gpu, owner, batch, rounding, metric, "queries"),
        metric,
        rounding.scale());
  }

  /** Estimates the cost of scoring and ranking one of a query's candidates. */
  public double operations(int candidates) {
    return FLOAT64_COST * (3.0 * metric.width() + candidates);
  }

  /**
   * Queues a kernel of {@code float64/rescore.cl}, which takes {@code ROWS_PARAMETERS} and then its
   * own.
   */
  public void launch(Gpu gpu, String kernel, long threads, Object... own) {
    gpu.launchEach(
        program,
        kernel,
        threads,
        Stream.concat(
                Stream.of(
                    queries,
                    firstRow,
                    data,
                    metric.width(),
                    metric.engineDim(),
                    periods,
                    origin,
                    scale),
                Stream.of(own))
            .toArray());
  }
}
