package dev.nearbench.internal.search;

import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;

/**
 * Searches of checked arguments, in the precision that they call for. The resident forms leave a
 * float32 result on the device, if there is one.
 */
public interface Searcher {
  /**
   * Finds the k nearest rows.
   *
   * @param view this searcher's kNN engine, or another view of it with other search parameters
   */
  PendingResult<Neighbors> nearest(KnnEngine view, RowSource queries, int k, boolean resident);

  PendingResult<Matches> within(RowSource queries, double radius, boolean resident);

  PendingResult<int[]> count(RowSource queries, double radius, boolean resident);

  PendingResult<Matches> overlapping(RowSource windows, boolean resident);

  /** Returns whether its own engine finds the true neighbours. */
  boolean isExact();

  IndexEngines engines();

  /** Returns the indexed points in the order of their ids, as the queries of a self-join. */
  RowSource rows();

  /** Returns them for an index file. */
  RowSource savedRows();

  /** Builds a searcher over some of the rows, which the caller must release. */
  Searcher restrictedTo(int[] ids);

  void release();
}
