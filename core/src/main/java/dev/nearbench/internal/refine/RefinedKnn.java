package dev.nearbench.internal.refine;

import dev.nearbench.internal.float64.ErrorBound;
import dev.nearbench.internal.float64.RescoredNeighbors;
import dev.nearbench.internal.float64.Rescoring;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowSource;
import java.util.stream.IntStream;

/**
 * Float64 kNN. A first {@link Rescoring} with a few spare candidates settles nearly every query of
 * ordinary data. The others are of two kinds:
 *
 * <ul>
 *   <li>Many rows are tied, or nearly, at the k-th distance. These get more candidates.
 *   <li>Rounding blurs the neighbourhood, as on a small site far from the origin. These are
 *       searched again about a nearer origin, by way of {@link QueryGroups}.
 * </ul>
 *
 * An approximate index takes no spare candidates, and searches again only what is badly blurred.
 */
public final class RefinedKnn {
  /** A query is blurred if its slack is above this share of its k-th distance. */
  private static final double BLURRED = 0x1p-10;

  private static final double APPROXIMATE_TOLERANCE = 0x1p-4;

  /** With more ties than this, a scan is quicker than the engine's selection. */
  private static final int MAX_SPARE = 2048;

  private static final int MIN_SPARE = 32;
  private static final int GROWTH = 8;

  private final RefinedIndex index;
  private final RoundedRows data;
  private final int k;

  private RefinedKnn(RefinedIndex index, int k) {
    this.index = index;
    this.data = index.data();
    this.k = k;
  }

  /** Searches for prepared queries. */
  public static RescoredNeighbors search(RefinedIndex index, RowSource queries, int k) {
    return new RefinedKnn(index, k).search(queries);
  }

  private RescoredNeighbors search(RowSource queries) {
    // The gaps between neighbours shrink as k and the dimension grow.
    Rescoring.Result first =
        round(queries, index.exact() ? 2 + (k + data.metric().engineDim()) / 32 : 0);
    if (first.unsettled().length > 0) {
      first
          .neighbors()
          .setAll(first.unsettled(), searchAgain(queries.select(first.unsettled())), id -> id);
    }
    return first.neighbors();
  }

  private RescoredNeighbors searchAgain(RowSource queries) {
    Rescoring.Result second = round(queries, index.exact() ? k + MIN_SPARE : 0);
    RescoredNeighbors found = second.neighbors();
    Rest rest = new Rest(queries.doubles(), found);
    int[] blurred = IntStream.of(second.unsettled()).filter(rest::isBlurred).toArray();
    int[] tied = IntStream.of(second.unsettled()).filter(query -> !rest.isBlurred(query)).toArray();
    for (long spare = GROWTH * ((long) k + MIN_SPARE);
        index.exact() && tied.length > 0 && spare <= MAX_SPARE;
        spare *= GROWTH) {
      int[] asked = tied;
      Rescoring.Result wider = round(queries.select(asked), (int) spare);
      found.setAll(asked, wider.neighbors(), id -> id);
      tied = IntStream.of(wider.unsettled()).map(i -> asked[i]).toArray();
    }
    index.searchLocally(
        queries,
        IntStream.concat(IntStream.of(blurred), IntStream.of(tied)).sorted().toArray(),
        rest,
        (local, group) ->
            found.setAll(
                group.queries(),
                search(local, queries.select(group.queries()), k),
                id -> group.rows()[id]));
    return found;
  }

  private Rescoring.Result round(RowSource queries, int spare) {
    ErrorBound bound =
        index.exact() ? data.bound() : data.bound().tolerating(APPROXIMATE_TOLERANCE);
    return index
        .engines()
        .knn()
        .searchAndRescore(
            queries, new Rescoring(data, bound, (int) Math.min(data.size(), (long) k + spare), k));
  }

  /** The unsettled queries. The k-th neighbour found so far bounds the reach of each. */
  private final class Rest implements QueryGroups.Task {
    private final double[] queries;
    private final RescoredNeighbors found;

    Rest(double[] queries, RescoredNeighbors found) {
      this.queries = queries;
      this.found = found;
    }

    /** No origin helps the inner product, whose reach is infinite. */
    boolean isBlurred(int query) {
      return data.slack(queries, query) > BLURRED * data.bound().scale() * reach(query);
    }

    @Override
    public double reach(int query) {
      return Score.of(data.metric().metric()).isDistance()
          ? data.metric().reach(found.score(query, k - 1))
          : Double.POSITIVE_INFINITY;
    }

    @Override
    public double maxSide(int query) {
      return isBlurred(query) ? index.maxSide(data.slack(queries, query)) : 0;
    }

    @Override
    public void scan(int query, int[] rows) {
      double[] points = data.rows().doubles();
      int width = data.metric().width();
      ScoredRows best = new ScoredRows();
      // Rows ascend, so once k are held, a later row must have a lower score to enter.
      double below = Math.nextUp(found.score(query, k - 1));
      for (int row : rows) {
        double score = data.metric().score(queries, query * width, points, row * width);
        if (score < below) {
          best.add(score, row);
          if (best.size() == 2L * k) {
            best.sort();
            best.truncate(k);
            below = best.score(k - 1);
          }
        }
      }
      best.sort();
      found.set(query, best);
    }
  }
}
