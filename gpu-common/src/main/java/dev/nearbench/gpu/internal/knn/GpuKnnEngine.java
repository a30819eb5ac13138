package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.points.QueryBatches;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.float64.Rescoring;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;

/**
 * Brings queries to a {@link DeviceSearch}, and its results back.
 *
 * @param owned the buffers of the index
 * @param rows the indexed points
 */
public record GpuKnnEngine(
    Gpu gpu, Buffers owned, RowSource rows, Metric metric, DeviceSearch method)
    implements KnnEngine {
  /** A call with more queries or neighbours than this gains little from sharing a turn. */
  private static final int MAX_SHARED_QUERIES = 64;

  private static final int MAX_SHARED_K = 1024;

  private record Kind(DeviceSearch method, int k, boolean prepared) {}

  @Override
  public LongPages search(RowSource queries, int k) {
    // A thread that has the device's turn already must not wait for one that needs it.
    boolean shares =
        queries instanceof HeapRows
            && queries.count() > 0
            && queries.count() <= MAX_SHARED_QUERIES
            && k <= MAX_SHARED_K
            && !Thread.holdsLock(gpu);
    return shares
        ? gpu.sharedTurns()
            .search(new Kind(method, k, queries.prepared()), queries, rows -> searchAlone(rows, k))
        : searchAlone(queries, k);
  }

  private LongPages searchAlone(RowSource queries, int k) {
    LongPages keys = LongPages.unfilled(queries.count() * k);
    QueryBatches.forEach(
        gpu,
        queries,
        (long) k * Long.BYTES,
        (scratch, batch, first) ->
            gpu.download(
                () -> lists(scratch, prepare(scratch, batch, first), k),
                keys,
                first * k,
                batch.count() * k));
    return keys;
  }

  @Override
  public PendingResult<LongPages> searchResident(RowSource queries, int k) {
    return gpu.pending(
        (owner, scratch) -> {
          Buffer lists = lists(owner, prepare(scratch, DeviceRows.of(gpu, scratch, queries), 0), k);
          int count = queries.count() * k;
          return () -> gpu.readPages(lists, count);
        });
  }

  @Override
  public Rescoring.Result searchAndRescore(RowSource preparedQueries, Rescoring round) {
    return DeviceRescoring.serves(round)
        ? new DeviceRescoring(
                gpu, round, (owner, rounded) -> lists(owner, rounded, round.candidates()))
            .run(preparedQueries)
        : KnnEngine.super.searchAndRescore(preparedQueries, round);
  }

  @Override
  public void release() {
    owned.close();
  }

  private DeviceRows prepare(Buffers owner, DeviceRows queries, int firstRow) {
    return PointPreparation.of(gpu, owner, queries, metric, "queries", firstRow);
  }

  private Buffer lists(Buffers owner, DeviceRows queries, int k) {
    Buffer lists = owner.bytes((long) queries.count() * k * Long.BYTES);
    if (queries.count() > 0) {
      method.search(queries, k, lists);
    }
    return lists;
  }
}
