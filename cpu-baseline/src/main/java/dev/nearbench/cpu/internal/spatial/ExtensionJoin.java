package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.range.ScoredIdList;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.spatial.TreePhases;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** The published kNN join: bound each query's k-th distance, list all within it, and sort. */
public final class ExtensionJoin extends OrderedSearch {
  /** The results of a batch of queries, whose candidates are all held at once. */
  private static final int BATCH_KEYS = 1 << 20;

  public ExtensionJoin(Workers workers, Walk.Index index, Metric metric) {
    super(workers, index, metric);
  }

  @Override
  void search(float[] queries, int[] order, int k, long[] lists) {
    int maxBatch = Math.max(workers.threads(), BATCH_KEYS / k);
    for (int first = 0, count; first < order.length; first += count) {
      count = Math.min(maxBatch, order.length - first);
      searchBatch(queries, Arrays.copyOfRange(order, first, first + count), k, lists);
    }
  }

  private void searchBatch(float[] queries, int[] batch, int k, long[] lists) {
    long[] limits = new long[batch.length];
    ScoredIdList[] found = new ScoredIdList[batch.length];
    runPhase(
        TreePhases.EXTENSION_BOX,
        queries,
        batch,
        (walk, i) -> limits[i] = walk.find(ScoredId.FAR, new Extension(k)));
    runPhase(
        TreePhases.DISTANCES,
        queries,
        batch,
        (walk, i) -> {
          found[i] = new ScoredIdList();
          walk.list(limits[i], found[i]);
        });
    runPhase(
        TreePhases.SORTING,
        queries,
        batch,
        (walk, i) -> {
          found[i].sortFrom(0);
          found[i].copyTo(0, lists, batch[i] * k, k);
        });
  }

  private void runPhase(String phase, float[] queries, int[] batch, ObjIntConsumer<Walk> action) {
    workers.phase(
        phase,
        () ->
            forBlocks(
                batch.length,
                (walk, first, end) -> {
                  for (int i = first; i < end; i++) {
                    walk.query.load(queries, batch[i]);
                    action.accept(walk, i);
                  }
                }));
  }

  /**
   * Shrinks the extension box. The worst of any k keys bounds the k-th smallest, so the limit falls
   * to that after every k keys.
   */
  private static final class Extension implements Walk.Sink {
    private final int k;
    private int seen;
    private long worst;

    Extension(int k) {
      this.k = k;
    }

    @Override
    public long take(long key, long limit) {
      worst = seen == 0 ? key : Math.max(worst, key);
      seen = seen + 1 == k ? 0 : seen + 1;
      return seen == 0 ? worst + 1 : limit;
    }
  }
}
