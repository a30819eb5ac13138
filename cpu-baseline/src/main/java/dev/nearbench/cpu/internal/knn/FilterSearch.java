package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code brute-force}: tiles feed each query's heap directly. In L2 and cosine a product tile, at
 * half the arithmetic, first asks whether any of a tile's pairs can matter; only then are its exact
 * scores computed. Data that defeats the filter therefore costs both tiles, and no more.
 */
public final class FilterSearch implements PanelSearch {
  /** Below this dimension a tile's arithmetic is not what takes the time. */
  private static final int MIN_DIM = 4;

  private final Workers workers;
  private final Panels data;
  private final Metric metric;
  private final Tiles tiles = Tiles.best();
  private final @Nullable Centred centred;

  public FilterSearch(Workers workers, Panels data, Metric metric) {
    this.workers = workers;
    this.data = data;
    this.metric = metric;
    boolean product =
        // The inner product is a product tile already, so only L2 gains from one.
        Score.of(metric) == Score.L2
            && ProductBound.covers(metric, data.dim)
            && data.dim >= MIN_DIM
            && data.count > unfiltered(1);
    centred = product ? new Centred(workers, data) : null;
  }

  @Override
  public void search(List<Part> parts) {
    Thread caller = Thread.currentThread();
    workers.forSearchBlocks(
        parts.size(), 1, (first, end) -> new Scan(parts.get(first), caller).run());
  }

  /** Returns the points to see before most tiles hold no new neighbour, and filtering pays. */
  private long unfiltered(int k) {
    return 2L * Tiles.ROWS * data.width * k;
  }

  /**
   * One part's pass over its points. Until it ends, each list is a heap with its worst key first.
   */
  private final class Scan {
    private final Part part;
    private final Thread caller;
    private final Panels queries;
    private final int run = data.cachedPoints();
    private final float[] scores = new float[Tiles.ROWS * run];
    private final float[] squaredLengths;
    private final float[] thresholds;

    /** A part can take seconds, so it is left unfinished once the caller is interrupted. */
    Scan(Part part, Thread caller) {
      this.part = part;
      this.caller = caller;
      queries = part.begin();
      squaredLengths = new float[queries.panelCount() * Tiles.ROWS];
      thresholds = new float[squaredLengths.length];
      Arrays.fill(thresholds, Float.NEGATIVE_INFINITY);
    }

    void run() {
      int filteredFrom = part.endPoint;
      if (centred != null) {
        filteredFrom = (int) Math.min(part.endPoint, part.firstPoint + unfiltered(part.k));
      }
      for (long first = part.firstPoint;
          first < filteredFrom && !caller.isInterrupted();
          first += run) {
        for (int query = 0; query < part.queries; query += Tiles.ROWS) {
          admit(query, (int) first, (int) Math.min(filteredFrom, first + run));
        }
      }
      if (centred != null && filteredFrom < part.endPoint) {
        filter(centred, filteredFrom);
      }
      for (int query = 0; query < part.queries; query++) {
        Arrays.sort(part.lists, part.list(query), part.list(query + 1));
      }
    }

    private void filter(Centred frame, int from) {
      Panels negated = frame.queries(queries, squaredLengths);
      for (int query = 0; query < part.queries; query += Tiles.ROWS) {
        tighten(frame, query);
      }
      for (long first = from; first < part.endPoint && !caller.isInterrupted(); first += run) {
        filterRun(frame, negated, (int) first, (int) Math.min(part.endPoint, first + run));
      }
    }

    private void filterRun(Centred frame, Panels negated, int first, int end) {
      for (int query = 0; query < part.queries; query += Tiles.ROWS) {
        for (int point = first; point < end; point += data.width) {
          if (tiles.anyPasses(negated, query, thresholds, frame.points, point, frame.biases)) {
            admit(query, point, Math.min(end, point + data.width));
            tighten(frame, query);
          }
        }
      }
    }

    private void tighten(Centred frame, int firstQuery) {
      for (int query = firstQuery;
          query < Math.min(part.queries, firstQuery + Tiles.ROWS);
          query++) {
        thresholds[query] = frame.threshold(worst(query), squaredLengths[query]);
      }
    }

    /** Scores a panel of queries exactly. Ids ascend, so a tie with the worst key loses. */
    private void admit(int firstQuery, int first, int end) {
      for (int point = first; point < end; point += data.width) {
        tiles.score(metric, queries, firstQuery, data, point, scores, point - first, run);
      }
      for (int row = 0; row < Math.min(Tiles.ROWS, part.queries - firstQuery); row++) {
        int query = firstQuery + row;
        int start = row * run;
        int stop = start + end - first;
        int at = tiles.nextBelow(scores, start, stop, worst(query));
        while (at < stop) {
          TopK.replaceWorst(
              part.lists, part.list(query), part.k, ScoredId.of(scores[at], first + at - start));
          at = tiles.nextBelow(scores, at + 1, stop, worst(query));
        }
      }
    }

    private float worst(int query) {
      return ScoredId.score(part.lists[part.list(query)]);
    }
  }
}
