package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code brute-force}: scores go from each tile straight into the query's heap of k keys.
 *
 * <p>In L2 and cosine, the {@link ProductFilter} first tests whether any pair of a tile can enter a
 * heap, at half the arithmetic of the exact scores. Only the tiles that pass are scored exactly, so
 * data that defeats the filter costs 1.5 times the plain scan's arithmetic at worst.
 */
public final class FilterSearch implements CpuKnnEngine.PanelSearch {
  /** Below this dimension a tile's arithmetic is not what takes the time. */
  private static final int MIN_DIM = 4;

  private final Workers workers;
  private final Panels data;
  private final Metric metric;
  private final Tiles tiles = Tiles.best();
  private final @Nullable ProductFilter productFilter;

  public FilterSearch(Workers workers, Panels data, Metric metric) {
    this.workers = workers;
    this.data = data;
    this.metric = metric;
    boolean product =
        // The exact inner product costs no more than the filter, so only L2 scores gain.
        Score.of(metric) == Score.L2
            && ProductBound.covers(metric, data.dim)
            && data.dim >= MIN_DIM
            && data.count > warmUpPoints(1);
    productFilter = product ? new ProductFilter(workers, data) : null;
  }

  @Override
  public void search(List<SearchTask> tasks) {
    Thread caller = Thread.currentThread();
    workers.forSearchBlocks(
        tasks.size(), 1, (first, end) -> new TaskScan(tasks.get(first), caller).run());
  }

  /** Returns how many points to score unfiltered, until most tiles hold no new neighbour. */
  private long warmUpPoints(int k) {
    return 2L * Tiles.ROWS * data.width * k;
  }

  /** One task's scan of its points. Until it ends, each result list is a max-heap. */
  private final class TaskScan {
    private final SearchTask task;
    private final Thread caller;
    private final Panels queries;
    private final int chunk = data.cachedPoints();
    private final float[] scores = new float[Tiles.ROWS * chunk];
    private final float[] squaredLengths;
    private final float[] thresholds;

    /** A task can take seconds, so it stops early once {@code caller} is interrupted. */
    TaskScan(SearchTask task, Thread caller) {
      this.task = task;
      this.caller = caller;
      queries = task.begin();
      squaredLengths = new float[queries.panelCount() * Tiles.ROWS];
      thresholds = new float[squaredLengths.length];
      Arrays.fill(thresholds, Float.NEGATIVE_INFINITY);
    }

    void run() {
      int filteredFrom = task.endPoint();
      if (productFilter != null) {
        filteredFrom = (int) Math.min(task.endPoint(), task.firstPoint() + warmUpPoints(task.k()));
      }
      for (long first = task.firstPoint();
          first < filteredFrom && !caller.isInterrupted();
          first += chunk) {
        for (int query = 0; query < task.queries(); query += Tiles.ROWS) {
          scoreExactly(query, (int) first, (int) Math.min(filteredFrom, first + chunk));
        }
      }
      if (productFilter != null && filteredFrom < task.endPoint()) {
        scanFiltered(productFilter, filteredFrom);
      }
      for (int query = 0; query < task.queries(); query++) {
        Arrays.sort(task.lists(), task.listStart(query), task.listStart(query + 1));
      }
    }

    private void scanFiltered(ProductFilter filter, int from) {
      Panels negated = filter.queries(queries, squaredLengths);
      for (int query = 0; query < task.queries(); query += Tiles.ROWS) {
        updateThresholds(filter, query);
      }
      for (long first = from; first < task.endPoint() && !caller.isInterrupted(); first += chunk) {
        filterChunk(filter, negated, (int) first, (int) Math.min(task.endPoint(), first + chunk));
      }
    }

    private void filterChunk(ProductFilter filter, Panels negated, int first, int end) {
      for (int query = 0; query < task.queries(); query += Tiles.ROWS) {
        for (int point = first; point < end; point += data.width) {
          if (tiles.anyPasses(negated, query, thresholds, filter.points, point, filter.biases)) {
            scoreExactly(query, point, Math.min(end, point + data.width));
            updateThresholds(filter, query);
          }
        }
      }
    }

    private void updateThresholds(ProductFilter filter, int firstQuery) {
      for (int query = firstQuery;
          query < Math.min(task.queries(), firstQuery + Tiles.ROWS);
          query++) {
        thresholds[query] = filter.threshold(worst(query), squaredLengths[query]);
      }
    }

    /**
     * Scores a panel of queries against some points, and updates the heaps. Ids ascend, so a score
     * that ties with a heap's worst loses.
     */
    private void scoreExactly(int firstQuery, int first, int end) {
      for (int point = first; point < end; point += data.width) {
        tiles.score(metric, queries, firstQuery, data, point, scores, point - first, chunk);
      }
      for (int row = 0; row < Math.min(Tiles.ROWS, task.queries() - firstQuery); row++) {
        int query = firstQuery + row;
        int start = row * chunk;
        int stop = start + end - first;
        int at = tiles.nextBelow(scores, start, stop, worst(query));
        while (at < stop) {
          TopK.replaceWorst(
              task.lists(),
              task.listStart(query),
              task.k(),
              ScoredId.of(scores[at], first + at - start));
          at = tiles.nextBelow(scores, at + 1, stop, worst(query));
        }
      }
    }

    private float worst(int query) {
      return ScoredId.score(task.lists()[task.listStart(query)]);
    }
  }
}
