package dev.nearbench.gpu.internal.range;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.points.QueryBatches;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.float64.RadiusRescoring;
import dev.nearbench.internal.float64.RescoredLists;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.RowSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Brings queries to a {@link Matcher}, and its results back.
 *
 * @param owned the buffers of the index
 * @param data the indexed rows, checked
 */
public record GpuRangeEngine(Gpu gpu, Buffers owned, DeviceRows data, Matcher.Method method)
    implements RangeEngine {
  /** The bytes of a query's count, its place in an order, and the keys that sort it there. */
  private static final int QUERY_BYTES = 20;

  @Override
  public ScoredIdLists list(RowSource rows, Regions regions) {
    List<ScoredIdLists> parts = new ArrayList<>();
    inBatches(
        rows,
        regions,
        (scratch, batch, first) -> {
          long earlier = parts.stream().mapToLong(part -> part.keys().size()).sum();
          parts.add(download(scratch, batch, regions, earlier));
        });
    return ScoredIdLists.join(parts);
  }

  @Override
  public RowSource rows() {
    return new ResidentRows(gpu, data);
  }

  @Override
  public PendingResult<ScoredIdLists> listResident(RowSource rows, Regions regions) {
    return resident(
        rows,
        regions,
        (owner, matcher) -> {
          MatchLists lists = new MatchLists(gpu, owner, matcher, rows.count());
          int total = ScoredIdLists.checkedTotal(lists.total());
          Map<MatchLists.Chunk, Buffer> kept = new LinkedHashMap<>();
          sortChunks(lists, (chunk, keys) -> kept.put(chunk, owner.hold(keys.share())));
          return () -> read(lists, rows.count(), total, kept::forEach);
        });
  }

  @Override
  public int[] count(RowSource rows, Regions regions) {
    int[] counts = new int[rows.count()];
    inBatches(
        rows,
        regions,
        (scratch, batch, first) -> {
          Buffer counted = scratch.words(batch.count(), 0);
          method.of(scratch, batch, regions).count(counted);
          gpu.download(counted, counts, first, batch.count());
        });
    return counts;
  }

  @Override
  public PendingResult<int[]> countResident(RowSource rows, Regions regions) {
    return resident(
        rows,
        regions,
        (owner, matcher) -> {
          Buffer counts = owner.words(rows.count(), 0);
          matcher.count(counts);
          return () -> gpu.readInts(counts, rows.count());
        });
  }

  @Override
  public Optional<RescoredLists> listAndRescore(RowSource preparedQueries, RadiusRescoring round) {
    return new DeviceRadiusRescoring(gpu, round, method).list(preparedQueries);
  }

  @Override
  public Optional<int[]> countAndRescore(RowSource preparedQueries, RadiusRescoring round) {
    return new DeviceRadiusRescoring(gpu, round, method).count(preparedQueries);
  }

  @Override
  public void release() {
    owned.close();
  }

  private void inBatches(RowSource rows, Regions regions, QueryBatches.Action action) {
    QueryBatches.forEach(
        gpu,
        rows,
        QUERY_BYTES,
        (scratch, batch, first) ->
            action.run(scratch, checked(scratch, batch, regions, first), first));
  }

  /** The call queues a result in the buffers that it is given, and returns how to read it. */
  private <T> PendingResult<T> resident(
      RowSource rows, Regions regions, BiFunction<Buffers, Matcher, Supplier<T>> call) {
    return gpu.pending(
        (owner, scratch) -> {
          DeviceRows queries = checked(scratch, DeviceRows.of(gpu, scratch, rows), regions, 0);
          return call.apply(owner, method.of(scratch, queries, regions));
        });
  }

  private DeviceRows checked(Buffers owner, DeviceRows rows, Regions regions, int firstRow) {
    return regions.windows()
        ? PointPreparation.boxes(gpu, rows, true, firstRow)
        : PointPreparation.of(gpu, owner, rows, regions.metric(), "queries", firstRow);
  }

  /** Only one chunk is on the device at a time, so only the heap limits the result. */
  private ScoredIdLists download(
      Buffers scratch, DeviceRows queries, Regions regions, long earlier) {
    MatchLists lists =
        new MatchLists(gpu, scratch, method.of(scratch, queries, regions), queries.count());
    ScoredIdLists.checkedTotal(earlier + lists.total());
    return read(lists, queries.count(), (int) lists.total(), action -> sortChunks(lists, action));
  }

  private void sortChunks(MatchLists lists, BiConsumer<MatchLists.Chunk, Buffer> action) {
    for (MatchLists.Chunk chunk : lists.chunks()) {
      try (Buffers scratch = new Buffers(gpu)) {
        action.accept(chunk, lists.sort(scratch, chunk, lists.list(scratch, chunk)));
      }
    }
  }

  private ScoredIdLists read(
      MatchLists lists,
      int queries,
      int total,
      Consumer<BiConsumer<MatchLists.Chunk, Buffer>> chunks) {
    int[] offsets = gpu.readInts(lists.offsets(), queries + 1);
    LongPages keys = LongPages.unfilled(total);
    chunks.accept((chunk, from) -> gpu.download(from, keys, offsets[chunk.first()], chunk.size()));
    return new ScoredIdLists(offsets, keys);
  }
}
