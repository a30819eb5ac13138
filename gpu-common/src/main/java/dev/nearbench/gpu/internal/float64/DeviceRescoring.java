package dev.nearbench.gpu.internal.float64;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.float64.ErrorBound;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.RescoredNeighbors;
import dev.nearbench.internal.float64.Rescoring;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Runs a {@link Rescoring} wholly on the device, with the same bits as on the host. */
public final class DeviceRescoring {
  /** Ranking compares each candidate of a query with all the others. */
  private static final int MAX_CANDIDATES = 2048;

  /** What a float64 operation costs on a consumer card, in float32 operations. */
  private static final int FLOAT64_COST = 64;

  private final Gpu gpu;
  private final Rescoring round;
  private final Float64Metric metric;
  private final Buffer data;
  private final Program program;

  /** Finds the candidates of rounded queries, in a buffer of the given owner. */
  @FunctionalInterface
  public interface Search extends BiFunction<Buffers, DeviceRows, Buffer> {}

  private DeviceRescoring(Gpu gpu, Rescoring round, ResidentDoubles data) {
    this.gpu = gpu;
    this.round = round;
    this.data = data.buffer();
    metric = round.data().metric();
    program = program(metric.metric());
  }

  /**
   * Returns nothing if the round must run on the host. Devices do not agree on the bits of a
   * general Lp.
   */
  public static Optional<DeviceRescoring> of(Gpu gpu, Rescoring round) {
    return round.data().rows() instanceof ResidentDoubles data
            && round.candidates() <= MAX_CANDIDATES
            && Score.of(round.data().metric().metric()) != Score.LP
        ? Optional.of(new DeviceRescoring(gpu, round, data))
        : Optional.empty();
  }

  public static Program program(Metric metric) {
    Program program =
        Program.of("float64/rescore.cl", Program.SMALL_GROUP, Score.of(metric).define());
    return metric.kind() == Metric.Kind.PERIODIC ? program.with("PERIODIC") : program;
  }

  /** Searches for prepared queries, in batches. */
  public Rescoring.Result run(RowSource queries, Search search) {
    int recordLength = RescoredNeighbors.recordLength(round.k());
    LongPages records = LongPages.unfilled(RescoredNeighbors.length(queries.count(), round.k()));
    IntStream.Builder unsettled = IntStream.builder();
    long queryBytes = (2L * metric.width() + 2L * round.candidates() + recordLength) * Long.BYTES;
    int maxBatch = Sizes.clamp(gpu.scratchBytes() / 2 / queryBytes, 1, queries.count());
    for (long done = 0; done < queries.count(); done += maxBatch) {
      int first = (int) done;
      int count = Math.min(maxBatch, queries.count() - first);
      gpu.withScratch(
          scratch -> {
            Buffer listed = scratch.bytes((long) count * Integer.BYTES);
            Buffer listLength = scratch.words(1, 0);
            gpu.download(
                () ->
                    rescore(
                        scratch, batch(scratch, queries, first, count), search, listed, listLength),
                records,
                first * recordLength,
                count * recordLength);
            IntStream.of(gpu.readInts(listed, gpu.readInt(listLength)))
                .sorted()
                .forEach(query -> unsettled.add(first + query));
          });
    }
    return new Rescoring.Result(
        new RescoredNeighbors(records, round.k(), metric),
        round.takesAllRows() ? new int[0] : unsettled.build().toArray());
  }

  private GpuFloat64Store.Batch batch(Buffers scratch, RowSource queries, int first, int count) {
    int width = metric.width();
    return queries instanceof ResidentDoubles resident
        ? new GpuFloat64Store.Batch(
            queries, scratch.hold(resident.buffer().share()), first, first, count)
        : new GpuFloat64Store.Batch(
            queries,
            ResidentDoubles.upload(gpu, scratch, queries.doubles(), first * width, count * width),
            first,
            0,
            count);
  }

  /** Returns the records of a batch, and lists its unsettled queries. */
  private Buffer rescore(
      Buffers scratch,
      GpuFloat64Store.Batch queries,
      Search search,
      Buffer listed,
      Buffer listLength) {
    Rounding rounding = round.data().rounding();
    ErrorBound bound = round.bound();
    int candidates = round.candidates();
    Buffer origin = ResidentDoubles.upload(gpu, scratch, rounding.origin(), 0, rounding.dim());
    Buffer periods =
        ResidentDoubles.upload(gpu, scratch, metric.periods(), 0, metric.periods().length);
    Buffer keys =
        search.apply(
            scratch, GpuFloat64Store.round(gpu, scratch, queries, rounding, metric, "queries"));
    Buffer scores = scratch.bytes((long) queries.count() * candidates * Double.BYTES);
    Buffer records =
        scratch.bytes(
            (long) queries.count() * RescoredNeighbors.recordLength(round.k()) * Long.BYTES);
    double operations = (double) FLOAT64_COST * candidates * (3.0 * metric.width() + candidates);
    gpu.inSlices(
        queries.count(),
        operations,
        (first, count) -> {
          long pairs = (long) count * candidates;
          gpu.launchEach(
              program,
              "score_candidates",
              pairs,
              queries.buffer(),
              queries.firstInBuffer(),
              data,
              metric.width(),
              metric.engineDim(),
              periods,
              keys,
              candidates,
              first,
              count,
              scores);
          gpu.launchEach(
              program,
              "rank_candidates",
              pairs,
              queries.buffer(),
              queries.firstInBuffer(),
              metric.width(),
              metric.engineDim(),
              origin,
              rounding.scale(),
              bound.scale() * bound.relative(),
              metric.reachMargin(),
              bound.perNorm(),
              bound.constant(),
              bound.maxNorm(),
              keys,
              scores,
              candidates,
              round.k(),
              first,
              count,
              records,
              listed,
              listLength);
        });
    return records;
  }
}
