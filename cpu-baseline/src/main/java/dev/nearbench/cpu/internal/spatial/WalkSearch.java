package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.internal.Workers;

/** kNN by a walk for each query, which prunes by the k-th key so far. */
public final class WalkSearch extends OrderedSearch {
  public WalkSearch(Workers workers, Walk.Index index, Metric metric) {
    super(workers, index, metric);
  }

  @Override
  void search(float[] queries, int[] order, int k, long[] lists) {
    Thread caller = Thread.currentThread();
    forBlocks(
        order.length,
        (walk, first, end) -> {
          NeighborCollector nearest = new NeighborCollector(k);
          walk.setK(k);
          for (int place = first; place < end && !caller.isInterrupted(); place++) {
            walk.query.load(queries, order[place]);
            nearest.search(walk, lists, order[place] * k);
          }
        });
  }
}
