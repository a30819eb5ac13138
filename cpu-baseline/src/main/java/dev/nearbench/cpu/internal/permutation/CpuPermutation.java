package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.Points;
import dev.nearbench.cpu.internal.knn.KeyHeap;
import dev.nearbench.cpu.internal.knn.Scorer;
import dev.nearbench.cpu.internal.points.CpuPoints;
import dev.nearbench.cpu.internal.points.Measurable;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.knn.Keys;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A permutation index in Java arrays. */
public final class CpuPermutation implements PermutationEngine {
  /** The candidates' coordinates that are gathered at a time, to stay in the first-level cache. */
  private static final int GATHERED_FLOATS = 1 << 12;

  private static final int QUERY_BATCH = 1 << 16;

  private final Workers workers;
  private final PrefixPlan plan;
  private final Points data;
  private final int dim;
  private final float[] rows;
  private final Scorer pivots;
  private final PrefixTable table;
  private final InvertedFile inverted;

  /** Builds the index, and its prefixes unless they are given. */
  public CpuPermutation(
      Workers workers, Points points, PrefixPlan plan, Optional<PrefixTable> given) {
    this.workers = workers;
    this.plan = plan;
    dim = points.dim();
    data = Points.of(CpuPoints.arrayOf(workers, points).clone(), dim);
    rows = Measurable.of(workers, data, plan.metric(), "data");
    int[] pivotIds =
        given
            .map(PrefixTable::pivots)
            .orElseGet(
                () ->
                    workers.phaseOf(
                        PrefixPlan.PIVOTS,
                        () ->
                            Pivots.choose(
                                workers, plan, dim, ids -> Scorer.gather(rows, dim, ids))));
    pivots = new Scorer(rows, dim, pivotIds);
    table =
        given.orElseGet(
            () ->
                new PrefixTable(
                    plan.metric(),
                    pivotIds,
                    plan.prefix(),
                    workers.phaseOf(
                        PrefixPlan.PREFIXES,
                        () -> prefixes(rows, 0, plan.size(), workers::phase))));
    inverted =
        workers.phaseOf(
            PrefixPlan.INVERTED_FILE,
            () -> new InvertedFile(workers, plan.agreement(), table.entries()));
  }

  @Override
  public LongPages search(Points queries, int k, int candidates) {
    float[] asked = Measurable.of(workers, queries, plan.metric(), "queries");
    long[] keys = new long[queries.size() * k];
    Thread caller = Thread.currentThread();
    for (long done = 0; done < queries.size(); done += QUERY_BATCH) {
      int top = (int) done;
      int count = Math.min(QUERY_BATCH, queries.size() - top);
      int[] prefixes = prefixes(asked, top, count, (name, step) -> step.run());
      workers.forSearchBlocks(
          count,
          Sizes.ceilDiv(count, 4L * workers.threads()),
          (first, end) -> {
            InvertedFile.Picker picker = inverted.new Picker();
            int[] ids = new int[candidates];
            for (int query = first; query < end && !caller.isInterrupted(); query++) {
              picker.pick(prefixes, query * plan.prefix(), ids);
              rerank(asked, top + query, ids, keys, k);
            }
          });
    }
    return LongPages.of(keys);
  }

  @Override
  public Held<LongPages> searchResident(Points queries, int k, int candidates) {
    return Held.of(search(queries, k, candidates));
  }

  @Override
  public Points data() {
    return data;
  }

  @Override
  public PrefixTable table() {
    return table;
  }

  @Override
  public void release() {
    // The garbage collector frees the arrays.
  }

  private int[] prefixes(float[] source, int top, int count, BiConsumer<String, Runnable> phases) {
    int[] entries = new int[count * plan.prefix()];
    new Pivots(workers, plan, pivots)
        .rank(
            (first, length) ->
                Arrays.copyOfRange(source, (top + first) * dim, (top + first + length) * dim),
            0,
            count,
            entries,
            phases);
    return entries;
  }

  private void rerank(float[] queries, int query, int[] candidates, long[] keys, int k) {
    int list = query * k;
    Arrays.fill(keys, list, list + k, Long.MAX_VALUE);
    int piece = Sizes.roundUp(Sizes.ceilDiv(GATHERED_FLOATS, dim), 32);
    for (long first = 0; first < candidates.length; first += piece) {
      int[] ids =
          Arrays.copyOfRange(
              candidates, (int) first, (int) Math.min(candidates.length, first + piece));
      new Scorer(rows, dim, ids)
          .scan(
              plan.metric(),
              queries,
              query,
              1,
              (row, point, scores, from, end) -> {
                for (int at = from; at < end; at++) {
                  long key = Keys.of(scores[at], ids[point + at - from]);
                  if (key < keys[list]) {
                    KeyHeap.replaceWorst(keys, list, k, key);
                  }
                }
              });
    }
    Arrays.sort(keys, list, list + k);
  }
}
