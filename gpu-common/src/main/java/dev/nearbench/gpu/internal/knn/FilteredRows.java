package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;

/**
 * The data in its shuffled order, with a filter over it: the steps that kNN and radius search
 * share.
 *
 * @param stride see {@code shuffled_id} in {@code primitives/keys.h}
 */
record FilteredRows(Gpu gpu, DeviceRows data, Metric metric, int stride, Filter filter) {
  /** Below this many points a filter has too little to rule out. */
  static final int MIN_POINTS = 4096;

  /** A long pass is cut at multiples of this many points, which every tile's width divides. */
  static final int SLICE_POINTS = 1024;

  /** Keeps the tiles of one launch within a 31-bit count. */
  private static final long MAX_PAIRS = 1L << 42;

  /**
   * Re-ranking reads scattered rows, so a pair takes about this many times as long as in a tile.
   */
  private static final int RERANK_COST = 4;

  /** Prepares the data, in buffers that {@code owner} holds. */
  static FilteredRows of(Gpu gpu, Buffers owner, DeviceRows data, Metric metric, ProductTile tile) {
    int stride = PassPlan.shuffleStride(data.count());
    return new FilteredRows(
        gpu,
        data,
        metric,
        stride,
        suitsProduct(data, metric, tile)
            ? ProductFilter.of(gpu, owner, data, Score.of(metric), stride, tile)
            : new DirectFilter(gpu, data, stride, metric));
  }

  static boolean suitsProduct(DeviceRows data, Metric metric, ProductTile tile) {
    return ProductBound.covers(metric, data.dim())
        && data.dim() >= tile.minDim()
        && data.count() >= MIN_POINTS;
  }

  /** Returns the most queries of a batch, or 0 if not even one fits in so many bytes. */
  int maxBatch(long bytes, int capacity) {
    long fitting = bytes / (Candidates.bytesPerQuery(capacity) + filter.bytesPerQuery());
    // Queries with full lists of candidates must still make re-ranking a short launch.
    double operations = RERANK_COST * Score.of(metric).operations(data.dim()) * capacity;
    long reranked = Math.max(KnnPrograms.MAX_TILE, (long) (gpu.operationsPerLaunch() / operations));
    return (int) Math.min(Math.min(fitting, reranked), MAX_PAIRS / data.count());
  }

  /** Adds the candidates among the shuffled positions from {@code first} to {@code end}. */
  void collect(Filter.Batch batch, int queries, int first, int end) {
    gpu.inSlices(
        Sizes.ceilDiv(end - first, SLICE_POINTS),
        filter.pairOperations() * SLICE_POINTS * queries,
        (skipped, count) ->
            batch.collect(
                first + skipped * SLICE_POINTS,
                (int) Math.min(end, first + (long) (skipped + count) * SLICE_POINTS)));
  }

  /** Replaces each candidate's position with its exact key. */
  void rerank(DeviceRows queries, Candidates found) {
    int splits =
        Sizes.clamp(
            32L * gpu.info().computeUnits() / found.rows(),
            1,
            found.capacity() / KnnPrograms.RERANK_THREADS);
    gpu.launch(
        KnnPrograms.rerank(Score.of(metric)),
        "rerank",
        found.rows() * splits,
        queries.buffer(),
        found.first(),
        data.buffer(),
        data.count(),
        stride,
        data.dim(),
        metric.p(),
        found.counts(),
        found.entries(),
        found.capacity(),
        splits);
  }
}
