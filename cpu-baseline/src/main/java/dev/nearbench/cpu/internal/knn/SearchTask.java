package dev.nearbench.cpu.internal.knn;

import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;

/**
 * One thread's piece of a search: some consecutive queries against a range of the points.
 *
 * @param lists the results: k ascending {@link ScoredId} keys for each of all the queries
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SearchTask(
    RowSource allQueries,
    int firstQuery,
    int queries,
    int firstPoint,
    int endPoint,
    int k,
    long[] lists) {
  /** Ranks after every real key; its score is infinite. */
  private static final long NO_KEY = ScoredId.of(Float.POSITIVE_INFINITY, Integer.MAX_VALUE);

  /** Empties the task's result lists, and returns its queries in panels. */
  Panels begin() {
    Arrays.fill(lists, listStart(0), listStart(queries), NO_KEY);
    return Panels.of(allQueries.array(), firstQuery, queries, allQueries.dim(), Tiles.ROWS);
  }

  /** Returns where a query's results start in {@code lists}. The task's first query is 0. */
  int listStart(int query) {
    return (firstQuery + query) * k;
  }
}
