package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Brute-force kNN: splits a search into {@link SearchTask}s, and merges their results. */
public final class CpuKnnEngine implements KnnEngine {
  /** With fewer queries to a thread, reading the points takes longer than comparing them. */
  private static final int MIN_BLOCK = 32;

  /** The coordinates of a block of queries, which should stay in the second-level cache. */
  private static final int BLOCK_FLOATS = 1 << 15;

  private final Workers workers;
  private final Metric metric;
  private final Panels data;
  private final PanelSearch method;

  public CpuKnnEngine(
      Workers workers, RowSource points, Metric metric, Function<Panels, PanelSearch> builder) {
    this.workers = workers;
    this.metric = metric;
    data =
        Panels.of(
            workers,
            PointPreparation.of(workers, points, metric, "data"),
            points.dim(),
            Tiles.best().width());
    method = builder.apply(data);
  }

  @Override
  public LongPages search(RowSource queries, int k) {
    return LongPages.of(searchRows(PointPreparation.of(workers, queries, metric, "queries"), k));
  }

  @Override
  public RowSource rows() {
    return data.asRows();
  }

  private long[] searchRows(float[] rows, int k) {
    RowSource queries = new HeapRows(rows, data.dim, true);
    int count = queries.count();
    if (count == 0) {
      return new long[0];
    }
    // Split by queries where there are enough of them, and otherwise by segments of the points too.
    int threads = workers.threads();
    int segments =
        Sizes.clamp(
            threads / Sizes.ceilDiv(count, MIN_BLOCK),
            1,
            (int) (data.count / Math.max(4096, 64L * k)));
    int blocks =
        Sizes.roundUp(
            Sizes.ceilDiv(count, Sizes.clamp(BLOCK_FLOATS / data.dim, 2 * MIN_BLOCK, 256)),
            threads / segments);
    int block = Sizes.roundUp(Sizes.ceilDiv(count, blocks), Tiles.ROWS);

    long[][] lists = new long[segments][count * k];
    List<SearchTask> tasks = new ArrayList<>();
    for (int segment = 0; segment < segments; segment++) {
      int firstPoint = boundary(segment, segments);
      int endPoint = boundary(segment + 1, segments);
      for (long first = 0; first < count; first += block) {
        tasks.add(
            new SearchTask(
                queries,
                (int) first,
                (int) Math.min(block, count - first),
                firstPoint,
                endPoint,
                k,
                lists[segment]));
      }
    }
    method.search(tasks);
    for (int segment = 1; segment < segments; segment++) {
      for (int listStart = 0; listStart < count * k; listStart += k) {
        TopK.merge(lists[0], listStart, k, lists[segment], listStart, k);
      }
    }
    return lists[0];
  }

  private int boundary(int segment, int segments) {
    return Math.min(data.count, (int) ((long) data.panelCount() * segment / segments) * data.width);
  }

  /** A kNN method over checked data in {@link Panels}. */
  @FunctionalInterface
  public interface PanelSearch {
    /** Runs all the tasks of one search, which fills their result lists. */
    void search(List<SearchTask> tasks);
  }
}
