package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Points in the order of their lists, and the exact search of one list for several queries at once.
 * Neighbouring lists share a panel, so no memory goes to padding.
 */
public final class ListScorer {

  private final Tiles tiles = Tiles.best();
  private final Metric metric;
  private final Panels points;
  private final int[] ids;

  /** {@code ids} gives the row at each position. */
  public ListScorer(Workers workers, float[] rows, int dim, int[] ids, Metric metric) {
    this.metric = metric;
    this.ids = ids;
    points = Panels.of(workers, rows, ids, dim, tiles.width());
  }

  /** Copies the point at a position into an array. */
  public void read(int position, float[] target, int offset) {
    for (int axis = 0; axis < points.dim; axis++) {
      target[offset + axis] = points.get(position, axis);
    }
  }

  /** One thread's search, which keeps a max-heap of k keys for each of some consecutive queries. */
  public final class Search {
    private final float[] queries;
    private final int firstQuery;
    private final long[] heaps;
    private final int k;
    private final Panels panel = new Panels(Tiles.ROWS, points.dim, Tiles.ROWS);
    private final int chunk = 8 * points.width;
    private final float[] scores = new float[Tiles.ROWS * chunk];

    public Search(float[] queries, int firstQuery, int count, int k) {
      this.queries = queries;
      this.firstQuery = firstQuery;
      this.k = k;
      heaps = new long[count * k];
      Arrays.fill(heaps, ScoredId.NO_KEY);
    }

    /**
     * Offers the points at some positions to {@code count} queries, which {@code members} numbers
     * from the first.
     */
    public void scan(IntUnaryOperator members, int count, int first, int end) {
      for (int done = 0; done < count; done += Tiles.ROWS) {
        int top = done;
        int rows = Math.min(Tiles.ROWS, count - top);
        panel.fill(
            queries, row -> firstQuery + members.applyAsInt(top + Math.min(row, rows - 1)), 0, 1);
        for (int left = first - first % points.width, right; left < end; left = right) {
          right = (int) Math.min(end, (long) left + chunk);
          for (int point = left; point < right; point += points.width) {
            tiles.score(metric, panel, 0, points, point, scores, point - left, chunk);
          }
          for (int row = 0; row < rows; row++) {
            offer(
                members.applyAsInt(top + row) * k,
                row * chunk - left,
                Math.max(first, left),
                right);
          }
        }
      }
    }

    /** Returns k ascending keys for each query. */
    public long[] finish() {
      for (int first = 0; first < heaps.length; first += k) {
        Arrays.sort(heaps, first, first + k);
      }
      return heaps;
    }

    /**
     * Ids do not ascend from list to list, so a score that ties with the worst is looked at too.
     */
    private void offer(int heap, int offset, int first, int end) {
      long worst = heaps[heap];
      int at = offset + first;
      while ((at = tiles.nextBelow(scores, at, offset + end, Math.nextUp(ScoredId.score(worst))))
          < offset + end) {
        long key = ScoredId.of(scores[at], ids[at - offset]);
        worst = key < worst ? TopK.replaceWorst(heaps, heap, k, key) : worst;
        at++;
      }
    }
  }
}
