package dev.nearbench.cpu.internal.spatial;

import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;

/**
 * The base of the low-dimensional kNN searches. It checks the queries, sorts them in Morton order
 * for locality, and runs blocks of them in parallel.
 */
abstract class OrderedSearch implements KnnEngine {
  private static final int BLOCK = 1024;

  final Workers workers;
  private final Walk.Index index;
  private final Metric metric;

  /** Handles the queries from place {@code first} to {@code end} of the order, on one thread. */
  @FunctionalInterface
  interface Block {
    void run(Walk walk, int first, int end);
  }

  OrderedSearch(Workers workers, Walk.Index index, Metric metric) {
    this.workers = workers;
    this.index = index;
    this.metric = metric;
  }

  /** Fills in k ascending keys for each query. */
  abstract void search(float[] queries, int[] order, int k, long[] lists);

  @Override
  public final LongPages search(RowSource queries, int k) {
    float[] rows = PointPreparation.of(workers, queries, metric, "queries");
    int dim = index.rows().dim;
    int[] order = Morton.order(workers, rows, dim, dim);
    long[] lists = new long[order.length * k];
    search(rows, order, k, lists);
    return LongPages.of(lists);
  }

  @Override
  public final RowSource rows() {
    return new HeapRows(index.rows().toRowMajor(), index.rows().dim, true);
  }

  final void forBlocks(int count, Block block) {
    workers.forSearchBlocks(
        count,
        clamp(count / (8L * workers.threads()), 1, BLOCK),
        (first, end) ->
            block.run(index.walk(new QueryBox(metric, index.rows().dim, false)), first, end));
  }
}
