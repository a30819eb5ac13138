package dev.nearbench.gpu.internal.permutation;

import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.store.RowStore;
import dev.nearbench.gpu.internal.store.Shortlist;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** A permutation index on a device. */
public final class GpuPermutation implements PermutationEngine {

  /** A search is bound by memory, so each of its steps counts as this many operations. */
  private static final int SCATTERED_READ_COST = 8;

  private final Gpu gpu;
  private final Buffers owned;
  private final PrefixPlan plan;

  private final RowStore store;
  private final int[] pivotIds;
  private final Pivots pivots;
  private final Buffer entries;
  private final InvertedFile inverted;

  /**
   * Builds the index in buffers that {@code owner} holds, and its prefixes unless they are given.
   */
  public GpuPermutation(
      Gpu gpu, Buffers owner, RowSource points, PrefixPlan plan, Optional<PrefixTable> given) {

    this.gpu = gpu;
    this.plan = plan;
    owned = owner;
    store = RowStore.of(gpu, owner, points, plan.metric());
    pivotIds =
        given
            .map(PrefixTable::pivots)
            .orElseGet(() -> gpu.phaseOf(PrefixPlan.PIVOTS, () -> Pivots.choose(gpu, plan, store)));
    pivots = new Pivots(gpu, plan, store.gather(owner, pivotIds));
    if (given.isPresent()) {
      // Streamed rows are validated as they are uploaded, and nothing else would upload them.
      store.forEach((rows, first) -> {});
      entries = owner.copyOf(given.get().entries());
    } else {
      entries = owner.bytes((long) plan.size() * plan.prefix() * Integer.BYTES);
      gpu.phase(
          PrefixPlan.PREFIXES,
          () ->
              store.forEach(
                  (rows, first) -> pivots.rank(rows, 0, rows.count(), entries, first, gpu::phase)));
    }
    inverted =
        gpu.phaseOf(
            PrefixPlan.INVERTED_FILE,
            () -> InvertedFile.build(gpu, owner, plan.agreement(), entries));
  }

  @Override
  public KnnEngine searching(IntUnaryOperator candidates) {
    return new GpuKnnEngine(
        gpu,
        owned,
        store.source(),
        plan.metric(),
        (queries, k, lists) -> search(queries, k, candidates.applyAsInt(k), lists));
  }

  @Override
  public PrefixTable table() {
    return new PrefixTable(
        plan.metric(),
        pivotIds,
        plan.prefix(),
        gpu.exclusively(() -> gpu.readInts(entries, plan.size() * plan.prefix())));
  }

  private void search(DeviceRows queries, int k, int candidates, Buffer lists) {
    long prefixBytes = (long) plan.prefix() * Integer.BYTES;
    long queryBytes =
        prefixBytes + inverted.queryBytes() + candidates * (Long.BYTES + store.candidateBytes());
    int maxBatch =
        Sizes.clamp(Math.min(gpu.scratchBytes() / 2, 1L << 32) / queryBytes, 1, queries.count());
    TopK.empty(gpu, lists, (long) queries.count() * k);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer prefixes = scratch.bytes(maxBatch * prefixBytes);
      Buffer ids = scratch.bytes((long) maxBatch * candidates * Long.BYTES);
      gpu.inSlices(
          queries.count(),
          queryOperations(candidates),
          (start, count) -> {
            for (int first = start, rows; first < start + count; first += rows) {
              rows = Math.min(maxBatch, start + count - first);
              Shortlist shortlist = new Shortlist(queries, first, rows, ids, candidates);
              pivots.rank(queries, first, rows, prefixes, 0, (name, step) -> step.run());
              inverted.pick(prefixes, shortlist);
              store.rerank(shortlist, k, lists);
            }
          });
    }
  }

  /** Estimates a query's cost: its pivots' postings, a level for each point, and its candidates. */
  private double queryOperations(int candidates) {
    double postings = (double) plan.size() * plan.prefix() * plan.prefix() / plan.pivots();
    return SCATTERED_READ_COST
        * (postings
            + plan.size()
            + candidates * Score.of(plan.metric()).operations(store.source().dim()));
  }
}
