package dev.nearbench.cpu.internal.spatial;

import java.util.Arrays;
import dev.nearbench.cpu.internal.knn.KeyHeap;
import dev.nearbench.internal.knn.Keys;
import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.Workers;
/** kNN by one walk for each query, which prunes by the k-th key so far. */
public final class WalkSearch extends OrderedSearch {
  /** Up to this k, moving keys along a sorted list is quicker than a heap. */
  private static final int MOST_SORTED = 64;

  public WalkSearch(Workers workers, Walkable index, Metric metric) {
    super(workers, index, metric);
  }

  @Override
  void search(float[] queries, int[] order, int k, long[] lists) {
    forBlocks(
        order.length,
        (walk, first, end) -> {
          long[] best = new long[k];
walk.want(k);
          for (int place = first; place < end; place++) {
            walk.probe.load(queries, order[place]);
            nearest(walk, best);
            System.arraycopy(best, 0, lists, order[place] * k, k);
          }
        });
  }

  private static void nearest(Walk walk, long[] best) {
    int k = best.length;
    Arrays.fill(best, Keys.FAR);
    long limit = Keys.FAR;
    for (walk.start(); walk.next(limit); ) {
      Rows rows = walk.rows;
      int end = walk.equalRows() ? walk.first + Math.min(k, walk.end - walk.first) : walk.end;
      for (int row = walk.first; row < end; row++) {
        long key = walk.probe.rowKey(rows, row);
        if (key < limit && walk.isNew(Keys.id(key))) {
          limit = k <= MOST_SORTED ? insert(best, key) : KeyHeap.replaceWorst(best, 0, k, key);
        }
      }
    }
    if (k > MOST_SORTED) {
      Arrays.sort(best);
    }
  }

  /** Returns the new worst key. */
  private static long insert(long[] best, long key) {
    int hole = best.length - 1;
    for (; hole > 0 && best[hole - 1] > key; hole--) {
      best[hole] = best[hole - 1];
    }
    best[hole] = key;
    return best[best.length - 1];
  }
}
