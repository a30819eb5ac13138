package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;

/**
 * {@code brute-force}: passes of filter, exact re-ranking and selection, as a {@link PassPlan} lays
 * them out. Only re-ranked keys enter a result, and a query whose result the passes do not prove
 * goes to {@link MergeSearch}, so the data decides the speed but never the answer.
 */
public final class FilterSearch implements DeviceSearch {
  /** Below this many points, or this many times k, a filter has too little to rule out. */
  private static final int MIN_POINTS = 4096;

  private static final int MIN_POINTS_PER_NEIGHBOUR = 24;

  /** Keeps the tiles of one launch within a 31-bit count. */
  private static final long MAX_PAIRS = 1L << 42;

  /** A long pass is cut at multiples of this many points, which every tile's width divides. */
  private static final int SLICE_POINTS = 1024;

  /**
   * Re-ranking reads scattered rows, so a pair takes about this many times as long as in a tile.
   */
  private static final int RERANK_COST = 4;

  private final Gpu gpu;
  private final DeviceRows data;
  private final Metric metric;
  private final int stride;
  private final Filter filter;
  private final MergeSearch fallback;
  private final FewPointsSearch fewPoints;

  /** Prepares the data, in buffers that {@code owner} holds. */
  public FilterSearch(Gpu gpu, Buffers owner, DeviceRows data, Metric metric, ProductTile tile) {
    this.gpu = gpu;
    this.data = data;
    this.metric = metric;
    stride = PassPlan.shuffleStride(data.count());
    boolean product =
        ProductBound.covers(metric, data.dim())
            && data.dim() >= tile.minDim()
            && data.count() >= MIN_POINTS;
    filter =
        product
            ? new ProductFilter(gpu, owner, data, Score.of(metric), stride, tile)
            : new DirectFilter(gpu, data, stride, metric);
    fallback = new MergeSearch(gpu, data, metric, (name, step) -> step.run());
    fewPoints = new FewPointsSearch(gpu, data, metric, tile);
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists) {
    if (fewPoints.suits(queries.count(), k)) {
      fewPoints.search(queries, k, lists);
      return;
    }
    PassPlan plan = PassPlan.of(data.count(), k, queries.count());
    long bytesEach = Candidates.bytesPerQuery(plan.capacity()) + filter.bytesPerQuery();
    long fitting = Math.min(gpu.scratchBytes() * 5 / 8 / bytesEach, MAX_PAIRS / data.count());
    if (fitting == 0 || data.count() < Math.max(MIN_POINTS, (long) MIN_POINTS_PER_NEIGHBOUR * k)) {
      fallback.search(queries, k, lists);
      return;
    }
    int maxBatch = (int) Math.min(fitting, maxRerankedQueries(plan));
    int batch = Sizes.ceilDiv(queries.count(), Sizes.ceilDiv(queries.count(), maxBatch));
    TopK.empty(gpu, lists, (long) queries.count() * k);
    for (int first = 0, rows; first < queries.count(); first += rows) {
      rows = Math.min(batch, queries.count() - first);
      try (Buffer unproven = gpu.allocate((rows + 1L) * Integer.BYTES)) {
        gpu.fill(unproven, 1, 0);
        try (Buffers scratch = new Buffers(gpu)) {
          Candidates found = Candidates.allocate(scratch, first, rows, plan.capacity());
          Filter.Batch passes = filter.begin(scratch, queries, found, lists, k);
          for (PassPlan.Pass pass : plan.passes()) {
            passes.tighten(pass.rank());
            collect(passes, pass, rows);
            rerankAndMerge(queries, found, lists, k);
          }
          gpu.launchOver(
              KnnPrograms.limits(Score.of(metric)),
              "find_unproven",
              rows,
              rows,
              lists,
              first,
              k,
              found.counts(),
              found.capacity(),
              found.limits(),
              unproven);
        }
        searchUnproven(queries, unproven, lists, k);
      }
    }
  }

  /**
   * Returns how many queries with full lists of candidates still make re-ranking a short launch.
   */
  private long maxRerankedQueries(PassPlan plan) {
    double operations = RERANK_COST * Score.of(metric).operations(data.dim()) * plan.capacity();
    return Math.max(KnnPrograms.MAX_TILE, (long) (gpu.operationsPerLaunch() / operations));
  }

  private void collect(Filter.Batch batch, PassPlan.Pass pass, int queries) {
    gpu.inSlices(
        Sizes.ceilDiv(pass.end() - pass.first(), SLICE_POINTS),
        filter.pairOperations() * SLICE_POINTS * queries,
        (first, count) ->
            batch.collect(
                pass.first() + first * SLICE_POINTS,
                (int) Math.min(pass.end(), pass.first() + (long) (first + count) * SLICE_POINTS)));
  }

  /** Scores the listed candidates exactly, and merges them into the results. */
  private void rerankAndMerge(DeviceRows queries, Candidates found, Buffer lists, int k) {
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
    new TopK(gpu, lists, found.first(), k)
        .mergeKeys(found.entries(), found.rows(), found.capacity(), found.counts());
  }

  /**
   * Answers by {@link MergeSearch} the queries in {@code unproven}, whose first word counts them.
   */
  private void searchUnproven(DeviceRows queries, Buffer unproven, Buffer lists, int k) {
    int total = gpu.readInt(unproven);
    long queryBytes = (long) data.dim() * Float.BYTES;
    long listBytes = (long) k * Long.BYTES;
    int batch = Sizes.clamp(gpu.scratchBytes() / 16 / (queryBytes + listBytes), 1, total);
    for (int done = 0; done < total; done += batch) {
      RowMoves.Picked picked =
          new RowMoves.Picked(unproven, 1 + done, Math.min(batch, total - done));
      try (Buffer rows = gpu.allocate(picked.count() * queryBytes);
          Buffer answers = gpu.allocate(picked.count() * listBytes)) {
        RowMoves.gather(gpu, queries.buffer(), picked, data.dim(), rows);
        fallback.search(queries.in(rows, picked.count()), k, answers);
        RowMoves.scatter(gpu, answers, picked, 2L * k, lists);
      }
    }
  }
}
