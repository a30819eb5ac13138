package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.cpu.internal.knn.TileScorer;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;

/**
 * The permutation index: a query's prefix selects candidates from the {@link InvertedFile}, which
 * are then re-ranked by their exact scores.
 */
public final class CpuPermutation implements PermutationEngine {
  /** The candidates' coordinates that are gathered at a time, to stay in the first-level cache. */
  private static final int GATHERED_FLOATS = 1 << 12;

  private static final int QUERY_BATCH = 1 << 16;

  private final Workers workers;
  private final PrefixPlan plan;

  private final int dim;
  private final float[] rows;
  private final TileScorer pivots;
  private final PrefixTable table;
  private final InvertedFile inverted;

  /** Builds the index, and its prefixes unless they are given. */
  public CpuPermutation(
      Workers workers, RowSource points, PrefixPlan plan, Optional<PrefixTable> given) {
    this.workers = workers;
    this.plan = plan;
    dim = points.dim();
    rows =
        PointPreparation.of(
            workers, HeapRows.copyOf(points, 0, points.count()), plan.metric(), "data");
    int[] pivotIds =
        given
            .map(PrefixTable::pivots)
            .orElseGet(
                () ->
                    workers.phaseOf(
                        PrefixPlan.PIVOTS,
                        () ->
                            Pivots.choose(
                                workers, plan, dim, ids -> TileScorer.gather(rows, dim, ids))));
    pivots = new TileScorer(rows, dim, pivotIds);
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
  public KnnEngine searching(IntUnaryOperator candidates) {
    return new KnnEngine() {
      @Override
      public LongPages search(RowSource queries, int k) {
        return searchAmong(queries, k, candidates.applyAsInt(k));
      }

      @Override
      public RowSource rows() {
        return new HeapRows(rows, dim, true);
      }
    };
  }

  @Override
  public PrefixTable table() {
    return table;
  }

  private LongPages searchAmong(RowSource queries, int k, int candidates) {
    float[] queryRows = PointPreparation.of(workers, queries, plan.metric(), "queries");
    long[] keys = new long[queries.count() * k];
    Thread caller = Thread.currentThread();
    for (long done = 0; done < queries.count(); done += QUERY_BATCH) {
      int top = (int) done;
      int count = Math.min(QUERY_BATCH, queries.count() - top);
      int[] prefixes = prefixes(queryRows, top, count, (name, step) -> step.run());
      workers.forSearchBlocks(
          count,
          Sizes.ceilDiv(count, 4L * workers.threads()),
          (first, end) -> {
            InvertedFile.CandidateSelector selector = inverted.new CandidateSelector();
            int[] ids = new int[candidates];
            for (int query = first; query < end && !caller.isInterrupted(); query++) {
              selector.select(prefixes, query * plan.prefix(), ids);
              rerank(queryRows, top + query, ids, keys, k);
            }
          });
    }
    return LongPages.of(keys);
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
      new TileScorer(rows, dim, ids)
          .scan(
              plan.metric(),
              queries,
              query,
              1,
              (row, point, scores, from, end) -> {
                for (int at = from; at < end; at++) {
                  long key = ScoredId.of(scores[at], ids[point + at - from]);
                  if (key < keys[list]) {
                    TopK.replaceWorst(keys, list, k, key);
                  }
                }
              });
    }
    Arrays.sort(keys, list, list + k);
  }
}
