package dev.nearbench.cpu.internal.knn;

import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;

/** One thread's piece of a search: some queries against a range of the points. */
public final class SearchTask {
  /** Ranks after every real key; its score is infinite. */
  static final long NO_KEY = ScoredId.of(Float.POSITIVE_INFINITY, Integer.MAX_VALUE);

  final int queries;
  final int firstPoint;
  final int endPoint;
  final int k;

  /** Takes k ascending keys for each query, at {@link #listStart}. */
  final long[] lists;

  private final RowSource allQueries;
  private final int firstQuery;

  SearchTask(
      RowSource allQueries,
      int firstQuery,
      int queries,
      int firstPoint,
      int endPoint,
      int k,
      long[] lists) {
    this.allQueries = allQueries;
    this.firstQuery = firstQuery;
    this.queries = queries;
    this.firstPoint = firstPoint;
    this.endPoint = endPoint;
    this.k = k;
    this.lists = lists;
  }

  /** Empties the part's lists, and returns its queries as the tiles read them. */
  Panels begin() {
    Arrays.fill(lists, listStart(0), listStart(queries), NO_KEY);
    return Panels.of(allQueries.array(), firstQuery, queries, allQueries.dim(), Tiles.ROWS);
  }

  /** Returns where the list of the part's query starts. */
  int listStart(int query) {
    return (firstQuery + query) * k;
  }
}
