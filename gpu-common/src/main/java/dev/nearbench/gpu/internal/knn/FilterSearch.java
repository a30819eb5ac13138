package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;

/**
 * Passes of filter, exact re-ranking and selection, as a {@link PassPlan} lays them out. Only
 * re-ranked keys enter a result, and a query whose result the passes do not prove is left
 * unanswered.
 */
public final class FilterSearch implements PartialSearch {
  /** With fewer points for each neighbour, a filter has too little to rule out. */
  private static final int MIN_POINTS_PER_NEIGHBOUR = 24;

  private final Gpu gpu;
  private final FilteredRows rows;

  /** Prepares the data, in buffers that {@code owner} holds. */
  public FilterSearch(Gpu gpu, Buffers owner, DeviceRows data, Metric metric, ProductTile tile) {
    this(FilteredRows.of(gpu, owner, data, metric, tile));
  }

  private FilterSearch(FilteredRows rows) {
    this.rows = rows;
    gpu = rows.gpu();
  }

  /** Returns whether it filters by a product, whose bound hard data can loosen. */
  public boolean filtersByProduct() {
    return rows.filter() instanceof ProductFilter;
  }

  /** Returns the same search with surplus copies hidden from its product filter. */
  public FilterSearch hiding(Buffers owner, CopyRanks copies) {
    int count = rows.data().count();
    try (Buffer ids = gpu.allocate((long) count * Integer.BYTES)) {
      gpu.launchEach(ListPrograms.PLAN, "shuffle_ids", count, count, rows.stride(), ids);
      Filter filter = ((ProductFilter) rows.filter()).hiding(owner, copies, ids);
      return new FilterSearch(
          new FilteredRows(gpu, rows.data(), rows.metric(), rows.stride(), filter));
    }
  }

  public boolean suits(int queries, int k) {
    int size = rows.data().count();
    return size >= Math.max(FilteredRows.MIN_POINTS, (long) MIN_POINTS_PER_NEIGHBOUR * k)
        && maxBatch(PassPlan.of(size, k, queries)) > 0;
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists, Buffer unanswered) {
    PassPlan plan = PassPlan.of(rows.data().count(), k, queries.count());
    int batch = Sizes.ceilDiv(queries.count(), Sizes.ceilDiv(queries.count(), maxBatch(plan)));
    TopK.empty(gpu, lists, (long) queries.count() * k);
    for (int first = 0, count; first < queries.count(); first += count) {
      count = Math.min(batch, queries.count() - first);
      try (Buffers scratch = new Buffers(gpu)) {
        Candidates found =
            Candidates.allocate(scratch, first, count, plan.capacity(), Float.POSITIVE_INFINITY);
        Filter.Batch passes = rows.filter().begin(scratch, queries, found, lists, k);
        for (PassPlan.Pass pass : plan.passes()) {
          passes.tighten(pass.rank());
          rows.collect(passes, count, pass.first(), pass.end());
          rows.rerank(queries, found);
          new TopK(gpu, lists, first, k)
              .mergeKeys(found.entries(), count, found.capacity(), found.counts());
        }
        gpu.launchOver(
            KnnPrograms.limits(Score.of(rows.metric())),
            "find_unproven",
            count,
            count,
            lists,
            first,
            k,
            found.counts(),
            found.capacity(),
            found.limits(),
            unanswered);
      }
    }
  }

  private int maxBatch(PassPlan plan) {
    return rows.maxBatch(gpu.scratchBytes() * 5 / 8, plan.capacity());
  }
}
